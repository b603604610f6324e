use crate::buffers::Buffers;
use crate::call::{Call, operations};
use crate::error::EngineResult;
use crate::host::Host;
use crate::input::{Element, Input, Window};
use crate::protocol::common::{BYTES_LIMIT, Options, STRING_LIMIT};
use crate::protocol::percent::*;
use bianma_core::charset::Charset;
use bianma_core::percent::{PercentDecoder, PercentEncoder, decode_references, find_window_end};
use bianma_core::simd::AsciiSet;
use bianma_core::{Buf, Result};

operations! {
    "percentEncode" => encode,
    "percentDecode" => decode,
    "percentDecodeBytes" => decode_bytes,
    "decodeReferences" => decode_numeric_references,
}

/// Returns the encoder that the shared state configures.
#[inline(always)]
pub fn encoder(shared: &mut SharedState) -> EngineResult<PercentEncoder<'_>> {
    let (options, table_index) = (Options(shared.options), shared.select_table());
    Ok(PercentEncoder {
        table: shared.tables.get(table_index),
        charset: options.charset()?.charset(),
        keep_escapes: options.has(KEEP_ESCAPES),
        whole_characters: options.has(WHOLE_CHARACTERS),
        fatal: options.has(FATAL),
    })
}

/// Returns the decoder that the shared state configures.
#[inline(always)]
pub fn decoder(shared: &SharedState) -> EngineResult<PercentDecoder> {
    Ok(PercentDecoder {
        charset: Options(shared.options).charset()?.charset(),
        ..utf8_decoder(shared)
    })
}

/// As [`decoder`], whatever the charset.
#[inline(always)]
pub fn utf8_decoder(shared: &SharedState) -> PercentDecoder {
    let options = Options(shared.options);
    PercentDecoder {
        charset: Charset::Utf8,
        keep_escaped: if options.has(KEEP_SET_ESCAPED) {
            shared.ascii_set
        } else {
            AsciiSet::EMPTY
        },
        plus_as_space: options.has(PLUS),
        reject_invalid_escape: options.has(FATAL),
        reject_malformed: options.has(FATAL),
    }
}

/// Calls `convert` on the prefix of `window` that does not depend on the next one. Returns its length.
#[inline(always)]
fn convert_complete_prefix<U: Element, R>(
    window: Window<U>,
    convert: impl FnOnce(&[U]) -> Result<R>,
) -> Result<usize> {
    let end = if window.is_last { window.items.len() } else { find_window_end(window.items) };
    window.offset_error(convert(&window.items[..end])).map(|_| end)
}

fn encode<H: Host>(call: Call<H>, [value]: [H::Value; 1]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, bytes_in, scratch, bytes_out, .. } = buffers;
    let options = Options(shared.percent.options);
    let encoder = encoder(&mut shared.percent)?;
    if options.has(BYTES) {
        let mut input = Input::read(host, value, "%FF".len(), bytes_in)?;
        input.convert(host, STRING_LIMIT, &mut (), bytes_out, |(), window, out| {
            convert_complete_prefix(window, |bytes| encoder.encode_bytes(bytes, out))
        })?;
    } else {
        let mut input = Input::read(host, value, encoder.get_max_expansion(), text_in)?;
        input.convert(
            host,
            STRING_LIMIT,
            &mut Default::default(),
            bytes_out,
            #[inline(always)]
            |mode, window, out| {
                window.offset_error(encoder.encode_window(
                    mode,
                    window.items,
                    window.is_last,
                    scratch,
                    out,
                ))
            },
        )?;
        if input.as_slice().is_some_and(|text| encoder.is_unchanged(text.len(), bytes_out)) {
            return Ok(value);
        }
    }
    host.emit_ascii(buffers)
}

fn decode<H: Host>(call: Call<H>, [value]: [H::Value; 1]) -> EngineResult<H::Value> {
    #[inline(always)]
    fn run<H: Host, U: Element>(
        host: &H,
        decoder: &PercentDecoder,
        options: Options,
        input: &mut Input<H, U>,
        scratch: &mut Buf<u8>,
        out: &mut Buf<u16>,
    ) -> EngineResult<usize> {
        input.convert(
            host,
            STRING_LIMIT,
            &mut Default::default(),
            out,
            #[inline(always)]
            |mode, window, out| {
                let Window { items, is_last, .. } = window;
                window.offset_error(match options.has(UNIT_ESCAPES) {
                    true => decoder.decode_window_with_units(mode, items, is_last, scratch, out),
                    false => decoder.decode_window(mode, items, is_last, scratch, out),
                })
            },
        )
    }
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, bytes_in, scratch, text_out, .. } = buffers;
    let options = Options(shared.percent.options);
    let decoder = decoder(&shared.percent)?;
    if options.has(BYTES) {
        run(
            host,
            &decoder,
            options,
            &mut Input::read(host, value, 1, bytes_in)?,
            scratch,
            text_out,
        )?;
    } else {
        let mut input = Input::read(host, value, 1, text_in)?;
        run(host, &decoder, options, &mut input, scratch, text_out)?;
        if input.as_slice() == Some(text_out) {
            return Ok(value);
        }
    }
    host.emit_text(buffers)
}

fn decode_bytes<H: Host>(call: Call<H>, [value, pool]: [H::Value; 2]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, bytes_in, scratch, bytes_out, .. } = buffers;
    let options = Options(shared.percent.options);
    let decoder = decoder(&shared.percent)?;
    if options.has(BYTES) {
        let mut input = Input::read(host, value, 1, bytes_in)?;
        input.convert(host, BYTES_LIMIT, &mut (), bytes_out, |(), window, out| {
            convert_complete_prefix(window, |bytes| decoder.unescape(bytes, out))
        })?;
    } else {
        // A unit is up to three bytes of UTF-8.
        let mut input = Input::read(host, value, 3, text_in)?;
        input.convert(host, BYTES_LIMIT, &mut (), bytes_out, |(), window, out| {
            convert_complete_prefix(window, |text| decoder.unescape_text(text, scratch, out))
        })?;
    }
    host.emit_bytes(buffers, pool)
}

fn decode_numeric_references<H: Host>(
    call: Call<H>,
    [text]: [H::Value; 1],
) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let Buffers { text_in, text_out, .. } = buffers;
    let mut input = Input::read(host, text, 1, text_in)?;
    input.convert(host, STRING_LIMIT, &mut (), text_out, |(), window, out| {
        decode_references(window.items, window.is_last, out)
    })?;
    host.emit_text(buffers)
}
