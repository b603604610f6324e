//! Readings with an encoding that is stateful or not ASCII-compatible, such as UTF-16, ISO-2022-JP
//! or EBCDIC. Their mojibake has no local boundaries, so it is chosen for the text as a whole.

use super::byte_cursor::{ByteCursor, Recovered};
use super::scorer::{Repertoire, Scorer};
use super::tables::{CharsetTables, create_encoder};
use crate::Buf;
use crate::charset::{CharsetId, Decoder, DecoderState, Encoder, TextSink};
use crate::detect::{Cost, Encoding, LanguageHints, get_language_prior};
use crate::utf::is_high_surrogate;

/// How many code units at the start of a text are scored.
const SAMPLE_LEN: usize = 256;

#[derive(Clone, Copy)]
pub struct Transcoding {
    pub source: Encoding,
    pub decoded_as: CharsetId,
    /// As [`super::reading::Reading::prior`].
    pub prior: Cost,
}

/// Applies a [`Transcoding`] to consecutive blocks.
#[derive(Clone)]
pub struct Transcoder {
    transcoding: Transcoding,
    encoder: Encoder,
    decoder_state: DecoderState,
}

/// Returns the transcoding that makes the start of `text` likeliest, if it is likelier than it is.
pub fn select_transcoding(
    transcodings: &[Transcoding],
    languages: LanguageHints,
    text: &[u16],
    is_last: bool,
) -> Option<Transcoding> {
    let get_cost = |text: &[u16]| {
        let mut scorer =
            Scorer::new(Repertoire::Unicode, get_language_prior(Encoding::UTF_8, languages));
        scorer.extend(text);
        scorer.get_final_cost()
    };
    let sample = &text[..text.len().min(SAMPLE_LEN)];
    let costs = transcodings.iter().filter_map(|&transcoding| {
        let is_whole = is_last && sample.len() == text.len();
        let (read, repaired) = Transcoder::new(transcoding).transcode(sample, is_whole)?;
        let cost = get_cost(&repaired) + transcoding.prior - get_cost(&sample[..read]);
        (cost < 0 && !repaired.is_empty()).then_some((cost, transcoding))
    });
    costs.min_by_key(|&(cost, _)| cost).map(|(_, transcoding)| transcoding)
}

impl Transcoder {
    pub fn new(transcoding: Transcoding) -> Self {
        let encoder = create_encoder(transcoding.decoded_as);
        Self { transcoding, encoder, decoder_state: DecoderState::default() }
    }

    /// Returns how many code units of `block` it read and their repair, or `None` if any of them is
    /// unmappable or malformed.
    pub fn transcode(&mut self, block: &[u16], is_last: bool) -> Option<(usize, Buf<u16>)> {
        let Transcoding { source, decoded_as, .. } = self.transcoding;
        let mut bytes = Buf::default();
        let read = if decoded_as.charset().is_ascii_compatible() {
            let is_split = !is_last && block.last().is_some_and(|&unit| is_high_surrogate(unit));
            let block = &block[..block.len() - usize::from(is_split)];
            let mut cursor = ByteCursor::new(CharsetTables::get(decoded_as), block, 0);
            loop {
                match cursor.read() {
                    Recovered::Byte(byte) => bytes.push(byte).ok()?,
                    Recovered::End => break block.len(),
                    Recovered::Lost | Recovered::Unmappable => return None,
                }
            }
        } else {
            self.encoder.encode(block, is_last, &mut bytes).ok()?
        };
        let mut repaired = Buf::default();
        let mut sink = TextSink { out: &mut repaired, replacement: None, malformed: 0 };
        let decoder = Decoder { charset: source.charset.charset(), strip_bom: true };
        decoder.decode(&mut self.decoder_state, &bytes, is_last, &mut sink).ok()?;
        Some((read, repaired))
    }
}
