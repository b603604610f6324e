//! Mixed text, in chunks. `flags` also has those of a detection.

use super::detect::{with_hints, write_result};
use crate::call::{Call, operations};
use crate::error::{EngineError, EngineResult};
use crate::host::Host;
use crate::input::Input;
use crate::protocol::common::{Options, STRING_LIMIT};
use crate::protocol::text::{FATAL, FIRST, FIXED_LEGACY, LAST, SharedState};
use bianma_core::charset::{CharsetId, TextSink};
use bianma_core::simd::scan::ascii_len;
use bianma_core::text::ChunkPosition;

operations! {
    "decodeText" => decode_text,
    "analyzeText" => analyze_text,
}

/// Returns the text of the consumed bytes. The last chunk sets a ranking of one entry.
fn decode_text<H: Host>(call: Call<H>, [bytes, flags]: [H::Value; 2]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let flags = Options(host.read_number(flags)?);
    let SharedState { decoder, consumed_length, malformed_count, legacy_charset, is_mixed, .. } =
        &mut shared.text;
    let legacy_charset = match flags.has(FIXED_LEGACY) {
        true => Some(CharsetId::from_number(*legacy_charset as u8).ok_or(EngineError::Argument)?),
        false => None,
    };
    let replacement: Option<&[u16]> = (!flags.has(FATAL)).then_some(&[0xFFFD]);
    let mut input = Input::read(host, bytes, 1, &mut buffers.bytes_in)?;
    let one_shot = input.as_slice().filter(|_| flags.has(FIRST) && flags.has(LAST));
    // The host makes a string of ASCII without widening it.
    let mut ascii = one_shot.filter(|whole| ascii_len(whole) == whole.len());
    *malformed_count = 0;

    let summary = with_hints(&shared.detect, flags.0, |hints| {
        if let Some(whole) = ascii {
            decoder.reset(legacy_charset);
            if decoder.examine_ascii(hints, whole)? {
                return Ok(Some(decoder.summarize(hints)));
            }
            ascii = None;
        }
        if flags.has(FIRST) {
            decoder.reset(legacy_charset);
        }
        let out = &mut buffers.text_out;
        *consumed_length =
            input.convert(host, STRING_LIMIT, decoder, out, |decoder, window, out| {
                let position = match window.is_last && flags.has(LAST) {
                    true if one_shot.is_some() => ChunkPosition::Only,
                    true => ChunkPosition::Last,
                    false => ChunkPosition::Inner,
                };
                // A dry run counts too, so each pass starts again.
                let earlier_count = if window.start == 0 { 0 } else { *malformed_count };
                let mut sink = TextSink { out, replacement, malformed: 0 };
                let len = decoder.decode(hints, window.items, position, &mut sink)?;
                *malformed_count = earlier_count.saturating_add(sink.malformed as u32);
                Ok(len)
            })? as u32;
        Ok(flags.has(LAST).then(|| decoder.summarize(hints)))
    })?;
    if let Some(summary) = summary {
        *is_mixed = summary.is_mixed.into();
        write_result(&summary.result, &mut shared.detect);
    }
    match ascii {
        Some(whole) => host.emit_ascii_argument(bytes, whole),
        None => host.emit_text(buffers),
    }
}

/// Returns the length of the ranking after the last chunk, and otherwise zero.
fn analyze_text<H: Host>(call: Call<H>, [bytes, flags]: [H::Value; 2]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let (flags, text) = (Options(host.read_number(flags)?), &mut shared.text);
    if flags.has(FIRST) {
        text.analyzer.reset();
    }
    let mut input = Input::read(host, bytes, 1, &mut buffers.bytes_in)?;
    let analysis = with_hints(&shared.detect, flags.0, |hints| {
        text.consumed_length = input.for_each_window(host, |window| {
            Ok(text.analyzer.push(hints, window.items, window.is_last && flags.has(LAST))?)
        })? as u32;
        Ok(flags.has(LAST).then(|| text.analyzer.finish(hints)))
    })?;
    text.is_binary = text.analyzer.is_binary().into();
    let Some(analysis) = analysis else { return host.emit_number(0) };
    text.kind = analysis.kind as u32;
    text.is_valid_utf8 = analysis.is_valid_utf8.into();
    text.has_bom = analysis.has_bom.into();
    (text.declared_encoding, text.declaration_source) = analysis
        .declaration
        .map_or((0, 0), |found| (u32::from(found.encoding.number()) + 1, found.source as u32));
    host.emit_number(write_result(&analysis.result, &mut shared.detect))
}
