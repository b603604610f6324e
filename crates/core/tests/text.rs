//! Mixed text, on seeded sequences of lines and fragments in several encodings.

mod checks;

use encoding_rs::{GBK, ISO_2022_JP, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1252};

#[test]
fn chunking_and_simd_level_have_no_effect() {
    let parts = [
        (GBK, "正在连接数据库"),
        (GBK, "谢谢"),
        (SHIFT_JIS, "ｶﾀｶﾅと漢字の表示"),
        (ISO_2022_JP, "日本語の文章です"),
        (KOI8_R, "привет всем "),
        (WINDOWS_1252, "“café” £5"),
        (UTF_8, "新增日志"),
        (UTF_8, "é😀"),
        (UTF_8, "Приветствие"),
        (UTF_8, "\u{feff}"),
        (UTF_8, "<meta charset=gbk>"),
        (UTF_8, "a\0b\0"),
        (UTF_8, " plain words, about half a block "),
        (UTF_8, "\r\n"),
    ]
    .map(|(encoding, text)| encoding.encode(text).0);
    let mut seed = 1u64;
    let mut next_below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for _ in 0..600 {
        let mut data: Vec<u8> = (0..3).map(|_| next_below(256) as u8).collect();
        let subset = [0; 3].map(|_| &parts[next_below(parts.len())]);
        for _ in 0..next_below(40) {
            match next_below(16) {
                0 => data.push(next_below(256) as u8),
                1..4 => data.push(b'\n'),
                _ => data.extend(&**subset[next_below(subset.len())]),
            }
        }
        checks::text::mixed_text(&data);
    }
}
