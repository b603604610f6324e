//! Detection. Hints and results are in the shared state. JavaScript bounds the length of strings.

use crate::call::{Call, operations};
use crate::error::{EngineError, EngineResult};
use crate::host::Host;
use crate::input::Input;
use crate::protocol::detect::{CONFIDENCE_SHIFT, STRICT, SharedState};
use bianma_core::charset::CharsetId;
use bianma_core::detect::{self, ByteSource, Encoding, LanguageHints, LanguageSet};
use bianma_core::html::{self, ContentType, PageHints, PrefixFacts, PrefixResult, SniffResult};

operations! {
    "parseContentType" => parse_content_type,
    "parseLanguageTags" => parse_language_tags,
    "findDetectedEncoding" => find_detected_encoding,
    "getDetectedName" => get_detected_name,
    "sniffEncoding" => sniff_encoding,
    "sniffPrefix" => sniff_prefix,
    "detectEncoding" => detect_encoding,
    "selectCharset" => select_charset,
}

fn read_string<H: Host>(call: &mut Call<H>, value: H::Value) -> EngineResult<String> {
    call.host.read_text(value, &mut call.buffers.text_in).map(String::from_utf16_lossy)
}

fn to_charset(number: u16) -> EngineResult<CharsetId> {
    CharsetId::from_number(number as u8).ok_or(EngineError::Argument)
}

fn to_charsets(numbers: &[u16]) -> EngineResult<Vec<CharsetId>> {
    numbers.iter().copied().map(to_charset).collect()
}

fn get_prefix(units: &[u16], len: u32) -> EngineResult<&[u16]> {
    units.get(..len as usize).ok_or(EngineError::Argument)
}

/// Calls `callback` with the hints that `flags` and `shared` hold.
#[inline(always)]
pub(super) fn with_hints<R>(
    shared: &SharedState,
    flags: u32,
    callback: impl FnOnce(&PageHints) -> EngineResult<R>,
) -> EngineResult<R> {
    let to_set =
        |[low, high]: [u32; 2]| LanguageSet::from_bits(u64::from(high) << 32 | u64::from(low));
    let domain = shared.domain.map(|unit| unit as u8);
    let domain = &domain[..get_prefix(&shared.domain, shared.domain_length)?.len()];
    let candidates = match get_prefix(&shared.charsets, shared.charset_count)? {
        [] => Vec::new(),
        numbers => Encoding::all_of(&to_charsets(numbers)?),
    };
    let default_number = (shared.default_encoding as u8).checked_sub(1);
    callback(&PageHints {
        content_type: ContentType::from_bits(flags),
        top_level_domain: str::from_utf8(domain).unwrap_or_default(),
        default_encoding: default_number.and_then(Encoding::from_number),
        candidates: &candidates,
        languages: LanguageHints {
            strong: to_set(shared.strong_languages),
            weak: to_set(shared.weak_languages),
        },
        strict: flags & STRICT != 0,
    })
}

/// Sets `source`, `is_text` and `ranking`, and returns the length of the ranking.
pub(super) fn write_result(result: &SniffResult, shared: &mut SharedState) -> u32 {
    let SniffResult { source, ranking } = result;
    (shared.source, shared.is_text) = (*source as u32, ranking.is_text.into());
    let entries = [&ranking.best].into_iter().chain(&ranking.alternatives);
    shared.ranking.iter_mut().zip(entries).fold(0, |count, (slot, ranked)| {
        *slot = u32::from(ranked.encoding.number()) | ranked.confidence << CONFIDENCE_SHIFT;
        count + 1
    })
}

/// Calls `callback` with the arguments `bytes` and `flags` as a byte source and hints.
#[inline(always)]
fn with_page<H: Host, R>(
    call: &mut Call<H>,
    [bytes, flags]: [H::Value; 2],
    callback: impl FnOnce(&mut dyn ByteSource, &PageHints) -> R,
) -> EngineResult<R> {
    let host = &*call.host;
    with_hints(&call.shared.detect, host.read_number(flags)?, |hints| {
        let mut input = Input::read(host, bytes, 1, &mut call.buffers.bytes_in)?;
        input.with_byte_source(host, |page| callback(page, hints))
    })
}

/// Returns the header as the low bits of a `flags` argument.
fn parse_content_type<H: Host>(
    mut call: Call<H>,
    [header]: [H::Value; 1],
) -> EngineResult<H::Value> {
    let header = read_string(&mut call, header)?;
    call.host.emit_number(ContentType::parse(&header).to_bits())
}

/// Sets `strong_languages` to the languages of comma-separated tags.
fn parse_language_tags<H: Host>(
    mut call: Call<H>,
    [tags]: [H::Value; 1],
) -> EngineResult<H::Value> {
    let bits = LanguageSet::from_tags(read_string(&mut call, tags)?.as_bytes()).to_bits();
    call.shared.detect.strong_languages = [bits as u32, (bits >> 32) as u32];
    call.host.emit_number(0)
}

/// Returns one more than the number of the encoding for `label`, or zero if there is none.
fn find_detected_encoding<H: Host>(
    mut call: Call<H>,
    [label]: [H::Value; 1],
) -> EngineResult<H::Value> {
    let encoding = Encoding::for_label(read_string(&mut call, label)?.as_bytes());
    call.host.emit_number(encoding.map_or(0, |encoding| u32::from(encoding.number()) + 1))
}

/// Returns the name of an encoding number from a ranking.
fn get_detected_name<H: Host>(call: Call<H>, [number]: [H::Value; 1]) -> EngineResult<H::Value> {
    let encoding =
        Encoding::from_number(call.host.read_number(number)? as u8).ok_or(EngineError::Argument)?;
    call.buffers.bytes_out.extend(encoding.name().as_bytes())?;
    call.host.emit_ascii(call.buffers)
}

/// Returns the length of the ranking.
fn sniff_encoding<H: Host>(mut call: Call<H>, arguments: [H::Value; 2]) -> EngineResult<H::Value> {
    let result = with_page(&mut call, arguments, html::sniff_encoding)?;
    call.host.emit_number(write_result(&result, &mut call.shared.detect))
}

/// Returns the length of the ranking.
fn detect_encoding<H: Host>(mut call: Call<H>, arguments: [H::Value; 2]) -> EngineResult<H::Value> {
    let result = with_page(&mut call, arguments, html::detect_encoding)?;
    call.host.emit_number(write_result(&result, &mut call.shared.detect))
}

/// Returns the length of the ranking, or sets the buffering plan and returns zero. Updates
/// `prefix_facts`.
fn sniff_prefix<H: Host>(mut call: Call<H>, arguments: [H::Value; 2]) -> EngineResult<H::Value> {
    let mut facts = PrefixFacts::from_bits(call.shared.detect.prefix_facts);
    let result =
        with_page(&mut call, arguments, |page, hints| html::sniff_prefix(page, hints, &mut facts))?;
    let shared = &mut call.shared.detect;
    call.host.emit_number(match result {
        PrefixResult::Determined(result) => write_result(&result, shared),
        PrefixResult::Undetermined(plan) => {
            shared.ascii_length = plan.ascii_len as u32;
            shared.discard_start = plan.discard_range.start as u32;
            shared.discard_end = plan.discard_range.end as u32;
            shared.next_sniff_length = plan.next_sniff_len as u32;
            shared.prefix_facts = facts.to_bits();
            0
        }
    })
}

/// Returns the number of the entry of `charsets` that gives the most likely text.
fn select_charset<H: Host>(call: Call<H>, [bytes]: [H::Value; 1]) -> EngineResult<H::Value> {
    let (host, shared) = (&*call.host, &call.shared.detect);
    let numbers = get_prefix(&shared.charsets, shared.charset_count)?;
    // This runs for each request of a server, so the list stays off the heap.
    let mut charsets = [CharsetId::UTF8; 256];
    for (charset, &number) in charsets.iter_mut().zip(numbers) {
        *charset = to_charset(number)?;
    }
    let mut input = Input::read(host, bytes, 1, &mut call.buffers.bytes_in)?;
    let index = input.with_byte_source(host, |source| {
        detect::select_charset(source, &charsets[..numbers.len()], LanguageHints::default())
    })?;
    call.host.emit_number(charsets[index].number().into())
}
