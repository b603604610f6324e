//! Repair, on seeded mixtures of good text, mojibake and damage.

mod checks;

use bianma_core::repair::{RepairOptions, RepairStatus};
use checks::repair::{check_repair, run_pass};
use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

/// Returns `fragment_count` fragments of UTF-8, most of them mojibake. `state` is the seed.
fn create_mixture(state: &mut u64, fragment_count: usize) -> Vec<u8> {
    let texts = [
        (GBK, "年度报告, 图书馆"),
        (BIG5, "圖書館開放"),
        (SHIFT_JIS, "ｶﾀｶﾅと漢字。"),
        (WINDOWS_1251, "привет, мир "),
        (WINDOWS_1252, "“café” £5"),
        (UTF_8, "中文é😀 à la"),
        (UTF_8, "cafÃ© \u{FFFD}\n"),
    ];
    let mut next_index = |limit: usize| {
        *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (*state >> 33) as usize % limit
    };
    let mut data = Vec::new();
    for _ in 0..fragment_count {
        let (source, text) = texts[next_index(texts.len())];
        let decoded_as = [source, WINDOWS_1252, WINDOWS_1252, GBK, SHIFT_JIS][next_index(5)];
        let bytes = source.encode(text).0;
        let bytes = &bytes[..bytes.len() - next_index(3)];
        data.extend(decoded_as.decode_without_bom_handling(bytes).0.bytes());
        data.extend([&b""[..], b" ", b"?", b"\n", b"\xFE", b"\xFF"][next_index(6)]);
    }
    data
}

#[test]
fn passes_converge() {
    let mut state = 1;
    for index in 0..300 {
        let mixture = create_mixture(&mut state, 1 + index % 8);
        check_repair(&[&state.to_be_bytes()[..3], &mixture].concat());
    }
}

#[test]
fn output_is_independent_of_chunk_length() {
    let text = checks::create_text(&create_mixture(&mut 2, 9000));
    let expected = run_pass(&text, &RepairOptions::default(), text.len());
    assert_eq!(expected.1, RepairStatus::Repaired);
    for chunk_len in [1, 50_001] {
        assert!(run_pass(&text, &RepairOptions::default(), chunk_len) == expected, "{chunk_len}");
    }
}
