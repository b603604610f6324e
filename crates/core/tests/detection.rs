//! Detection, on seeded mixes of text in many encodings.

mod checks;

use bianma_core::detect::{LanguageCosts, LanguageSet, TextScorer};
use encoding_rs::{BIG5, GBK, ISO_2022_JP, KOI8_R, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1252};

fn check_seeded_inputs(count: usize, check: fn(&[u8])) {
    let texts = [
        (GBK, "年度报告,"),
        (BIG5, "圖書館"),
        (SHIFT_JIS, "ｶﾀｶﾅと漢字"),
        (ISO_2022_JP, "日本語"),
        (KOI8_R, "привет "),
        (WINDOWS_1250, "příliš"),
        (WINDOWS_1252, "“café” £5"),
        (UTF_8, "中文é😀"),
        (UTF_8, "cafÃ© "),
        (UTF_8, "<meta charset=gbk>"),
        (UTF_8, "plain words, enough of them to fill a block or two of the page.\n"),
        (UTF_8, "a\0b\0"),
    ];
    let fragments = texts.map(|(encoding, text)| encoding.encode(text).0);
    let mut state = 1u64;
    let mut next_index = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    for _ in 0..count {
        let mut data: Vec<u8> = (0..3).map(|_| next_index(256) as u8).collect();
        let (main_index, max_count) = (next_index(fragments.len()), [3, 12, 60][next_index(3)]);
        for _ in 0..next_index(max_count) {
            match next_index(8) {
                0 => data.push(next_index(256) as u8),
                1 => data.extend(&*fragments[next_index(fragments.len())]),
                _ => data.extend(&*fragments[main_index]),
            }
        }
        check(&data);
    }
}

#[test]
fn sniffing_is_consistent() {
    check_seeded_inputs(1_000, checks::html::check_sniffing);
}

#[test]
fn ranking_is_consistent() {
    check_seeded_inputs(1_000, checks::detection::check_ranking);
}

#[test]
fn language_tags_select_scripts_and_ignore_unknown_parts() {
    let parse = |tags: &str| LanguageSet::from_tags(tags.as_bytes());
    assert_eq!(parse("zh"), parse("zh-CN, zh_TW"));
    assert_eq!(parse("zh-Hans-HK"), parse("ZH-cn"));
    assert_eq!(parse("zh-x-tw"), parse("zh"));
    assert_ne!(parse("zh-CN"), parse("zh-HK"));
    assert_eq!(parse("nb-NO tlh"), parse("no"));
    assert!(parse("tlh, x-ja, *,").is_empty());
}

#[test]
fn incremental_costs_add_up_to_the_whole() {
    let text = "刘磊 wrote the café menu, и всё。".repeat(2000);
    let (mut whole, mut incremental) = (TextScorer::new(), TextScorer::new());
    let mut sum = LanguageCosts::ZERO;
    for character in text.chars().take(100) {
        whole.push(character);
        incremental.push(character);
        sum = sum.plus(&incremental.take_costs());
    }
    assert_eq!(sum.min(), whole.clone().take_costs().min());
    // The 16-bit lanes must not overflow on a long text.
    text.chars().for_each(|character| whole.push(character));
    assert!(whole.finish().min() > 100 * sum.min());
}
