//! Decoding, encoding and transcoding.

use crate::buffers::Buffers;
use crate::call::{Call, operations};
use crate::error::{EngineError, EngineResult};
use crate::host::Host;
use crate::input::Input;
use crate::protocol::charset::*;
use crate::protocol::common::{BYTES_LIMIT, Options, STRING_LIMIT};
use bianma_core::charset::{
    Charset, CharsetId, Decoder, Encoder, EncoderMode, Position, PrefixSearch, TextSink,
    Transcoder, TranscoderState,
};
use bianma_core::{Buf, Error};

operations! {
    "decode" => decode,
    "encode" => encode,
    "findUnmappable" => find_unmappable,
    "transcode" => transcode,
    "findFittingLength" => find_fitting_length,
}

/// The maximum bytes per code unit: an escape sequence and a two-byte code.
const MAX_ENCODE_EXPANSION: usize = 5;
const BOM: u16 = 0xFEFF;
/// Up to this many bytes, decoding twice wastes little.
const MAX_SHORT_LEN: usize = 256;

#[inline(always)]
fn resolve_charset(options: Options) -> EngineResult<Charset> {
    Ok(match options.charset()?.charset() {
        Charset::AutoEndian { is_utf32, is_iconv07, .. } => {
            let default =
                CharsetId::from_number(options.default_byte()).ok_or(EngineError::Argument)?;
            Charset::AutoEndian { is_utf32, is_iconv07, default }
        }
        charset => charset,
    })
}

#[inline(always)]
fn create_decoder(options: Options) -> EngineResult<Decoder> {
    Ok(Decoder { charset: resolve_charset(options)?, strip_bom: options.has(STRIP_BOM) })
}

#[inline(always)]
fn create_encoder(options: Options, packed_mode: u32) -> EngineResult<Encoder> {
    let charset = resolve_charset(options)?;
    let byte =
        if matches!(charset, Charset::AutoEndian { .. }) { b'?' } else { options.default_byte() };
    let substitute = (!options.has(FATAL)).then_some(byte);
    Ok(Encoder {
        charset,
        legacy: options.has(LEGACY),
        substitute,
        mode: EncoderMode::unpack(packed_mode),
    })
}

#[inline(always)]
fn starts_with_bom(options: Options, encoder: &Encoder) -> bool {
    options.has(DEFAULT_BOM | ADD_BOM) && encoder.charset.writes_bom(options.has(ADD_BOM))
}

#[inline(always)]
fn read_replacement<'b, H: Host>(
    host: &H,
    options: Options,
    custom_replacement: H::Value,
    buf: &'b mut Buf<u16>,
) -> EngineResult<Option<&'b [u16]>> {
    Ok(match (options.has(FATAL), options.has(CUSTOM_REPLACEMENT)) {
        (true, _) => None,
        (_, true) => Some(host.read_text(custom_replacement, buf)?),
        _ => Some(&[0xFFFD]),
    })
}

/// Every byte could be an error.
#[inline(always)]
fn get_max_decode_expansion(replacement: Option<&[u16]>) -> usize {
    replacement.map_or(1, <[u16]>::len).max(1)
}

/// Reads `options`, and sets `state`, `stripped_bom`, `malformed` and `needs_flush`. After malformed
/// bytes under `FATAL`, the state is that of the chunk's end. `state` may be stale where the initial
/// state is equivalent: after text that needs no flush, without `FATAL`, in a fixed byte order.
fn decode<H: Host>(
    call: Call<H>,
    [bytes, custom_replacement]: [H::Value; 2],
) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let options = Options(shared.charset.options);
    let replacement = read_replacement(host, options, custom_replacement, &mut buffers.text_in)?;
    let mut input =
        Input::read(host, bytes, get_max_decode_expansion(replacement), &mut buffers.bytes_in)?;
    // The state is updated in place, because copying it would be a tenth of a short call.
    let SharedState { state, stripped_bom, malformed, needs_flush, .. } = &mut shared.charset;
    (*stripped_bom, *malformed, *needs_flush) = (0, 0, 0);
    // Setting up a decoder is a fifth of a short call, which would make it slower than Node's.
    if let Some(short @ [_, ..]) = input.as_slice().filter(|src| src.len() <= MAX_SHORT_LEN)
        && !options.has(RESUME)
        && (options.has(LAST) || !options.has(FATAL))
    {
        let charset = options.charset()?.charset();
        if charset.reads_as_ascii(short) {
            return host.emit_ascii_argument(bytes, short);
        }
        if charset.decode_if_well_formed(short, &mut buffers.text_out) {
            return host.emit_text(buffers);
        }
    }
    let (decoder, state) = (create_decoder(options)?, &mut state.decoder);
    if !options.has(RESUME) {
        *state = Default::default();
    }
    if let Some(src) = input.as_slice()
        && state.is_at_boundary()
        && decoder.charset.reads_as_ascii(src)
    {
        state.skip(src.len());
        return host.emit_ascii_argument(bytes, src);
    }
    let before = if options.has(FATAL) && !options.has(LAST) { Some(*state) } else { None };
    let decoded = input.convert(
        host,
        STRING_LIMIT,
        state,
        &mut buffers.text_out,
        #[inline(always)]
        |state, window, out| {
            let mut sink = TextSink { out, replacement, malformed: 0 };
            let last = window.is_last && options.has(LAST);
            *stripped_bom |= u32::from(decoder.decode(state, window.items, last, &mut sink)?);
            *malformed |= u32::from(sink.malformed > 0);
            Ok(window.items.len())
        },
    );
    if let (Err(EngineError::Core(Error::Malformed { .. })), Some(before)) = (decoded, before) {
        *state = before;
        input.for_each_window(host, |window| {
            Ok(decoder.discard(state, window.items).map(|()| window.items.len())?)
        })?;
    }
    *needs_flush = (!state.is_at_boundary()).into();
    decoded?;
    host.emit_text(buffers)
}

/// Sets `state`, `units_read` and `needs_flush`.
fn encode<H: Host>(call: Call<H>, [text, options, pool]: [H::Value; 3]) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let shared = &mut shared.charset;
    let options = Options(host.read_number(options)?);
    let mode = if options.has(RESUME) { shared.state.encoder_mode } else { 0 };
    let mut encoder = create_encoder(options, mode)?;
    let out = &mut buffers.bytes_out;
    if starts_with_bom(options, &encoder) {
        encoder.encode(&[BOM], false, out)?;
    }
    let mut input = Input::read(host, text, MAX_ENCODE_EXPANSION, &mut buffers.text_in)?;
    // Even the longest string stays below the limit on bytes, so no dry run is needed.
    const { assert!((STRING_LIMIT + 1) * (MAX_ENCODE_EXPANSION as u64) < BYTES_LIMIT) };
    let read = input.convert(host, u64::MAX, &mut encoder, out, |encoder, window, out| {
        window.offset_error(encoder.encode(window.items, window.is_last && options.has(LAST), out))
    })?;
    shared.units_read = read as u32;
    shared.needs_flush = (read < input.len() || encoder.mode != EncoderMode::default()).into();
    shared.state.encoder_mode = encoder.mode.pack();
    host.emit_bytes(buffers, pool)
}

/// Returns two 32-bit indices for each unmappable character: in code units, then in code points.
/// Sets `units_read` and `characters_read`.
fn find_unmappable<H: Host>(
    call: Call<H>,
    [text, options, pool]: [H::Value; 3],
) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, scratch, bytes_out, .. } = buffers;
    let options = Options(host.read_number(options)?);
    let encoder = create_encoder(options, 0)?;
    let mut input = Input::read(host, text, 2 * size_of::<u32>(), text_in)?;
    let mut characters = 0;
    let read =
        input.convert(host, u64::MAX, &mut characters, bytes_out, |characters, window, out| {
            let last = window.is_last && options.has(LAST);
            let end =
                encoder.find_unmappable(window.items, last, scratch, |position: Position| {
                    let indices = [
                        window.start + position.unit_index,
                        *characters + position.character_index,
                    ];
                    out.extend(indices.map(|index| (index as u32).to_le_bytes()).as_flattened())
                })?;
            *characters += end.character_index;
            Ok(end.unit_index)
        })?;
    shared.charset.units_read = read as u32;
    shared.charset.characters_read = characters as u32;
    host.emit_bytes(buffers, pool)
}

/// `LAST` and `RESUME` are among the flags of `from`. Sets `state` and `stripped_bom`.
fn transcode<H: Host>(
    call: Call<H>,
    [bytes, from, custom_replacement, to, pool]: [H::Value; 5],
) -> EngineResult<H::Value> {
    let Call { host, shared, buffers } = call;
    let Buffers { text_in, bytes_in, text_out, bytes_out, .. } = buffers;
    let shared = &mut shared.charset;
    let (from, to) = (Options(host.read_number(from)?), Options(host.read_number(to)?));
    let state = if from.has(RESUME) { shared.state } else { TranscoderState::default() };
    let encoder = create_encoder(to, state.encoder_mode)?;
    let replacement = read_replacement(host, from, custom_replacement, text_in)?;
    let mut transcoder = Transcoder {
        decoder: create_decoder(from)?,
        decoder_state: state.decoder,
        replacement,
        encoder,
        next_unit: if starts_with_bom(to, &encoder) { BOM } else { state.next_unit as u16 },
    };
    let max_expansion = get_max_decode_expansion(replacement).saturating_mul(MAX_ENCODE_EXPANSION);
    let mut input = Input::read(host, bytes, max_expansion, bytes_in)?;
    let mut stripped_bom = false;
    input.convert(host, BYTES_LIMIT, &mut transcoder, bytes_out, |transcoder, window, out| {
        let last = window.is_last && from.has(LAST);
        stripped_bom |= transcoder.transcode(window.items, last, text_out, out)?;
        Ok(window.items.len())
    })?;
    shared.stripped_bom = stripped_bom.into();
    shared.state = transcoder.state();
    host.emit_bytes(buffers, pool)
}

/// Returns the length in code units of the longest prefix of `text` that encodes to at most
/// `max_byte_len` bytes.
fn find_fitting_length<H: Host>(
    call: Call<H>,
    [text, options, max_byte_len]: [H::Value; 3],
) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let Buffers { text_in, scratch, .. } = buffers;
    let options = Options(host.read_number(options)?);
    let mut encoder = create_encoder(options, 0)?;
    if starts_with_bom(options, &encoder) {
        encoder.encode(&[BOM], false, scratch)?;
    }
    let Some(capacity) = (host.read_number(max_byte_len)? as usize).checked_sub(scratch.len())
    else {
        return host.emit_number(0);
    };
    let mut search = PrefixSearch::new(encoder, capacity);
    Input::read(host, text, 1, text_in)?.for_each_window(host, |window| {
        Ok(search.extend(window.items, window.is_last, scratch)?)
    })?;
    host.emit_number(search.prefix_len() as u32)
}
