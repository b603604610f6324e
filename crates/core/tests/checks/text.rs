use super::assert_same_at_every_level;
use bianma_core::Buf;
use bianma_core::charset::TextSink;
use bianma_core::detect::Encoding;
use bianma_core::html::PageHints;
use bianma_core::text::{ChunkPosition, MixedDecoder, TextAnalysis, TextAnalyzer, TextKind};

/// Passes `input` to `consume` in steps of `chunk_len`, each time with what it has not consumed.
fn feed_chunks(input: &[u8], chunk_len: usize, mut consume: impl FnMut(&[u8], bool) -> usize) {
    let mut start = 0;
    for end in (0..input.len()).step_by(chunk_len) {
        start += consume(&input[start..end], false);
    }
    assert_eq!(start + consume(&input[start..], true), input.len());
}

/// Returns the text, the encoding and whether the input is mixed. No `chunk_len` means one-shot.
fn decode(input: &[u8], hints: &PageHints, chunk_len: Option<usize>) -> (Vec<u16>, Encoding, bool) {
    let (mut decoder, mut out) = (MixedDecoder::default(), Buf::default());
    let mut sink = TextSink { out: &mut out, replacement: Some(&[0xFFFD]), malformed: 0 };
    let mut push = |chunk: &[u8], position| {
        decoder.decode(hints, chunk, position, &mut sink).expect("not fatal")
    };
    match chunk_len {
        None => assert_eq!(push(input, ChunkPosition::Only), input.len()),
        Some(len) => feed_chunks(input, len, |chunk, is_last| {
            push(chunk, if is_last { ChunkPosition::Last } else { ChunkPosition::Inner })
        }),
    }
    let summary = decoder.summarize(hints);
    (out.to_vec(), summary.result.ranking.best.encoding, summary.is_mixed)
}

fn analyze(input: &[u8], hints: &PageHints, chunk_len: usize) -> TextAnalysis {
    let mut analyzer = TextAnalyzer::default();
    feed_chunks(input, chunk_len, |chunk, is_last| {
        analyzer.push(hints, chunk, is_last).expect("not fatal")
    });
    analyzer.finish(hints)
}

/// The first three bytes select the hints, the chunk length and a repetition that reaches the
/// limits on lines. Text and analysis are the same at every level and for any chunking, and unmixed
/// UTF-8 decodes as the standard library decodes it.
pub fn mixed_text(data: &[u8]) {
    let [options, chunk_byte, repeat_byte, bytes @ ..] = data else { return };
    let repeat_count = if *repeat_byte < 252 { 1 } else { 70_000 / bytes.len().max(1) };
    let input = &bytes.repeat(repeat_count)[..];
    let chunk_len = (1 + usize::from(chunk_byte % 40)) * (1 + input.len() / 2000);
    let labels = ["gbk", "utf-8", "latin1", "utf-16le", "iso-2022-jp"];
    let encodings = labels.map(|label| Encoding::for_label(label.as_bytes()).expect("it is known"));
    let hints = PageHints {
        default_encoding: encodings.get(usize::from(options & 15)).copied(),
        candidates: encodings.get(..usize::from(options >> 4)).unwrap_or_default(),
        ..PageHints::default()
    };

    let expected = assert_same_at_every_level(data, || decode(input, &hints, None));
    assert!(decode(input, &hints, Some(chunk_len)) == expected, "{data:x?}");
    let (text, encoding, is_mixed) = expected;
    if encoding == Encoding::UTF_8 {
        let without_bom = input.strip_prefix("\u{feff}".as_bytes()).unwrap_or(input);
        let is_equal = String::from_utf8_lossy(without_bom).encode_utf16().eq(text);
        assert!(is_equal && !is_mixed, "{data:x?}");
    }

    let analysis = assert_same_at_every_level(data, || analyze(input, &hints, usize::MAX));
    assert_eq!(analyze(input, &hints, chunk_len), analysis, "{data:x?}");
    if analysis.kind != TextKind::Wide {
        assert_eq!(analysis.is_valid_utf8, str::from_utf8(input).is_ok(), "{data:x?}");
    }
}
