use super::{assert_same_at_every_level, create_text};
use bianma_core::Buf;
use bianma_core::charset::CharsetId;
use bianma_core::detect::{Encoding, LanguageSet};
use bianma_core::repair::{MAX_EXPANSION, MAX_PASS_COUNT, RepairOptions, RepairStatus, Repairer};

/// Runs one pass over `text`, in chunks that grow by `chunk_len` until the pass reads from them.
pub fn run_pass(
    text: &[u16],
    options: &RepairOptions,
    chunk_len: usize,
) -> (Vec<u16>, RepairStatus) {
    let (mut repairer, mut out) = (Repairer::new(options), Buf::default());
    let (mut start, mut end) = (0, 0);
    while end < text.len() {
        end = text.len().min(end + chunk_len);
        start += repairer.push(&text[start..end], end == text.len(), &mut out).expect("no limit");
    }
    assert_eq!(start, text.len());
    (out.to_vec(), repairer.get_status())
}

/// The first three bytes select the options. Passes reach a fixed point, so a second repair changes
/// nothing, and each reports its status truthfully. Under the default charsets, a pass keeps every
/// line feed, and creates no lone surrogate.
pub fn check_repair(data: &[u8]) {
    let [selector, first, second, bytes @ ..] = data else { return };
    let select = |bit: u8, number: u8| {
        Vec::from_iter(CharsetId::from_number(number).filter(|_| selector >> bit & 3 == 0))
    };
    let (candidates, decoded_as) = (Encoding::all_of(&select(0, *first)), select(2, *second));
    let tag = ["", "", "zh", "ru"][usize::from(selector >> 4 & 3)];
    let languages = LanguageSet::from_tags(tag.as_bytes());
    let options = RepairOptions { languages, candidates: &candidates, decoded_as: &decoded_as };
    let is_default = candidates.is_empty() && decoded_as.is_empty();
    let count_lines = |text: &[u16]| text.iter().filter(|&&unit| unit == 0x0A).count();
    let count_lone_surrogates =
        |text: &[u16]| char::decode_utf16(text.iter().copied()).filter(Result::is_err).count();

    for original in [create_text(bytes), bytes.iter().map(|&byte| byte.into()).collect()] {
        let mut text = original.clone();
        let has_converged = (0..MAX_PASS_COUNT).any(|_| {
            let (repaired, status) =
                assert_same_at_every_level(&text, || run_pass(&text, &options, text.len()));
            assert_eq!(status == RepairStatus::Unchanged, repaired == text, "{text:x?}");
            assert!(repaired.len() <= text.len() * MAX_EXPANSION, "{text:x?}");
            if is_default {
                assert_eq!(count_lines(&repaired), count_lines(&text), "{text:x?}");
                assert!(
                    count_lone_surrogates(&repaired) <= count_lone_surrogates(&text),
                    "{text:x?}"
                );
            }
            text = repaired;
            status == RepairStatus::Unchanged
        });
        assert!(has_converged, "{original:x?}");
    }
}
