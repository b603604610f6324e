use super::percent::{decoder, encoder};
use crate::buffers::Buffers;
use crate::call::{Call, operations};
use crate::error::{EngineError, EngineResult};
use crate::host::Host;
use crate::protocol::query::*;
use bianma_core::charset::CharsetId;
use bianma_core::detect::{LanguageHints, select_charset, select_charset_by_structure};
use bianma_core::html;
use bianma_core::simd::Unit;
use core::fmt::NumBuffer;

operations! {
    "escapeFields" => escape_fields,
    "decodePart" => decode_part,
    "decodeParts" => decode_parts,
    "extractCharsetLabel" => extract_charset_label,
}

/// Returns the shared state's `records`, with each value escaped as by `percentEncode`. `arguments` are
/// the values that are too long to copy into the shared state.
#[inline(always)]
fn escape_fields<H: Host>(call: Call<H>, arguments: [H::Value; 6]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, scratch, bytes_out, .. } = buffers;
    let (encoder, query) = (encoder(&mut shared.percent)?, &shared.query);
    let (mut arguments, mut index) = (arguments.iter(), 0);
    while index < query.records_length as usize {
        let [prefix, value] = query.records[index].map(u32::from);
        let (start, end) =
            (usize::from(prefix >= SKIPS_SEPARATOR), (prefix % SKIPS_SEPARATOR) as usize);
        let bytes = Unit::as_bytes(query.records[index + 1..].as_flattened());
        bytes_out.extend_in_chunks::<PREFIX_CHUNK_LEN>(&bytes[start..], end - start)?;
        index += 1 + end.div_ceil(4);
        let units = query.records[index..].as_flattened();
        let text = match value {
            VALUE_INTEGER => {
                let integer = u32::from(units[0]) | u32::from(units[1]) << 16;
                bytes_out.extend(integer.format_into(&mut NumBuffer::new()).as_bytes())?;
                index += 1;
                continue;
            }
            VALUE_ARGUMENT => {
                host.read_text(*arguments.next().ok_or(EngineError::Argument)?, text_in)?
            }
            len => {
                index += len.div_ceil(2) as usize;
                &units[..len as usize]
            }
        };
        encoder.encode_text(text, scratch, bytes_out)?;
    }
    host.emit_ascii(buffers)
}

/// Decodes a key or value of at most `MAX_ARGUMENT_LENGTH` units, in an ASCII-compatible charset. If
/// there are `candidates`, the first part with a non-ASCII byte selects one for all of `query`.
fn decode_part<H: Host>(call: Call<H>, [part, query]: [H::Value; 2]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, bytes_in, scratch, text_out, .. } = buffers;
    let (mut decoder, state) = (decoder(&shared.percent)?, &mut shared.query);
    let part = host.read_text(part, text_in)?;
    let has_literals = decoder.unescape(part, scratch)? < part.len();
    if !has_literals && scratch.is_ascii() {
        return host.emit_short_ascii(scratch);
    }
    if state.candidate_count > 0 {
        let mut candidates = [CharsetId::UTF8; MAX_CANDIDATES as usize];
        let candidates = &mut candidates[..state.candidate_count as usize];
        for (candidate, number) in candidates.iter_mut().zip(state.candidates.to_le_bytes()) {
            *candidate = CharsetId::from_number(number).ok_or(EngineError::Argument)?;
        }
        if state.selection == 0 {
            let has_all_evidence = state.has_later_escapes == 0 && !has_literals;
            let index = match has_all_evidence
                .then(|| select_charset_by_structure(scratch, candidates))
            {
                Some(Some(index)) => index,
                _ => {
                    decoder
                        .unescape_without_literals(host.read_text(query, text_out)?, bytes_in)?;
                    text_out.clear();
                    select_charset(&mut &bytes_in[..], candidates, LanguageHints::default())
                }
            };
            state.selection = index as u32 + 1;
        }
        decoder.charset = candidates[state.selection as usize - 1].charset();
    }
    match has_literals {
        true => decoder.decode(part, scratch, text_out)?,
        false => decoder.decode_unescaped(scratch, text_out)?,
    }
    host.emit_text(buffers)
}

/// Decodes each of the `parts` of `text` as `percentDecode` does, and returns their concatenation.
fn decode_parts<H: Host>(call: Call<H>, [text]: [H::Value; 1]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, scratch, text_out, .. } = buffers;
    let (decoder, state) = (decoder(&shared.percent)?, &mut shared.query);
    let text = host.read_text(text, text_in)?;
    for part in &mut state.parts[..state.part_count as usize] {
        let ([start, end], decoded_start) = (part.map(usize::from), text_out.len());
        decoder.decode(&text[start..end], scratch, text_out)?;
        *part = [decoded_start as u16, text_out.len() as u16];
    }
    host.emit_text(buffers)
}

/// Returns the `charset` parameter of a `Content-Type` header, or an empty string.
fn extract_charset_label<H: Host>(
    call: Call<H>,
    [header]: [H::Value; 1],
) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let header = String::from_utf16_lossy(host.read_text(header, &mut buffers.text_in)?);
    let label = html::extract_charset_label(&header).unwrap_or_default();
    buffers.text_out.extend(&label.encode_utf16().collect::<Vec<_>>())?;
    host.emit_text(buffers)
}
