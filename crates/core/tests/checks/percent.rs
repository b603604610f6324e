use super::{assert_same_at_every_level, create_text};
use bianma_core::charset::Charset;
use bianma_core::percent::{
    EscapeTable, MAX_UTF8_EXPANSION, PercentDecoder, PercentEncoder, decode_references,
};
use bianma_core::simd::percent::{EscapeRules, TEXT_CAPACITY, escape_padded};
use bianma_core::simd::{AsciiSet, Unit};
use bianma_core::{Buf, Result};

fn naive_escape(bytes: &[u8], rules: &EscapeRules, keep_escapes: bool) -> Vec<u8> {
    let mut out = Vec::new();
    let mut index = 0;
    while let Some(&byte) = bytes.get(index) {
        let len = if keep_escapes && naive_parse_escape(&bytes[index..]).is_some() { 3 } else { 1 };
        match byte {
            _ if len == 3 || rules.keep.contains(byte.into()) => {
                out.extend(&bytes[index..index + len])
            }
            b' ' if rules.space_as_plus => out.push(b'+'),
            _ if rules.lowercase => out.extend(format!("%{byte:02x}").bytes()),
            _ => out.extend(format!("%{byte:02X}").bytes()),
        }
        index += len;
    }
    out
}

fn naive_parse_escape(bytes: &[u8]) -> Option<u8> {
    let [b'%', high, low, ..] = *bytes else { return None };
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

/// `None` for an error.
fn naive_decode(bytes: &[u8], decoder: &PercentDecoder) -> Option<Vec<u16>> {
    let mut out = Vec::new();
    let mut index = 0;
    while let Some(&byte) = bytes.get(index) {
        let (byte, len) = match (naive_parse_escape(&bytes[index..]), byte) {
            (Some(value), _) if !decoder.keep_escaped.contains(value.into()) => (value, 3),
            (None, b'%') if decoder.reject_invalid_escape => return None,
            (_, b'+') if decoder.plus_as_space => (b' ', 1),
            _ => (byte, 1),
        };
        out.push(byte);
        index += len;
    }
    let is_rejected = decoder.reject_malformed && str::from_utf8(&out).is_err();
    (!is_rejected).then(|| String::from_utf8_lossy(&out).encode_utf16().collect())
}

fn decode<U: Unit + std::fmt::Debug>(decoder: &PercentDecoder, src: &[U]) -> Result<Vec<u16>> {
    assert_same_at_every_level(src, || {
        let mut out = Buf::default();
        decoder.decode(src, &mut Buf::default(), &mut out).map(|()| out.to_vec())
    })
}

fn encode(encoder: &PercentEncoder, text: &[u16]) -> Result<Vec<u8>> {
    assert_same_at_every_level(text, || {
        let mut out = Buf::default();
        encoder.encode_text(text, &mut Buf::default(), &mut out).map(|()| out.to_vec())
    })
}

/// Escapes `src` with `padding` after it. A kernel may decline, but never gives a wrong output.
fn check_padded<U: Unit>(rules: EscapeRules, src: &[U], padding: U, expected: Option<&[u8]>) {
    let padded = [src, &[padding; 64]].concat();
    assert_same_at_every_level(src.len(), || {
        let mut dst = vec![0; MAX_UTF8_EXPANSION * src.len() + TEXT_CAPACITY];
        if let Some(len) = escape_padded(rules, &padded, src.len(), &mut dst) {
            assert_eq!(Some(&dst[..len]), expected);
        }
    });
}

const LENIENT: PercentDecoder = PercentDecoder {
    charset: Charset::Utf8,
    keep_escaped: AsciiSet::EMPTY,
    plus_as_space: true,
    reject_invalid_escape: false,
    reject_malformed: false,
};

/// The first byte has the options, and the next 16 a set of characters.
pub fn check_coding(data: &[u8]) {
    let Some(([options, set @ ..], bytes)) = data.split_first_chunk::<17>() else { return };
    let option = |bit: u8| options >> bit & 1 != 0;
    let keep = if option(0) { AsciiSet(*set) } else { AsciiSet::range(b'-', b'z') };
    let rules = EscapeRules { keep, space_as_plus: option(1), lowercase: option(2) };
    let (table, keep_escapes) = (EscapeTable::new(rules), option(3));
    let text = create_text(bytes);
    let lossy = String::from_utf16_lossy(&text);
    let encoder = PercentEncoder { keep_escapes, ..PercentEncoder::new(&table) };
    let escaped = encode(&encoder, &text).unwrap();
    assert_eq!(escaped, naive_escape(lossy.as_bytes(), &rules, keep_escapes), "{text:x?}");
    if !keep_escapes {
        check_padded(rules, &text, 0xD83D, String::from_utf16(&text).is_ok().then_some(&escaped));
        check_padded(rules, bytes, 0xFF, Some(&naive_escape(bytes, &rules, false)));
    }
    let is_rejected = encode(&PercentEncoder { fatal: true, ..encoder }, &text).is_err();
    assert_eq!(is_rejected, String::from_utf16(&text).is_err(), "{text:x?}");
    let escaped_bytes = assert_same_at_every_level(bytes, || {
        let mut out = Buf::default();
        encoder.encode_bytes(bytes, &mut out).map(|()| out.to_vec())
    });
    assert_eq!(escaped_bytes, Ok(naive_escape(bytes, &rules, keep_escapes)));

    let decoder = PercentDecoder {
        keep_escaped: if option(4) { keep } else { AsciiSet::EMPTY },
        plus_as_space: option(5),
        reject_invalid_escape: option(6),
        reject_malformed: option(7),
        ..LENIENT
    };
    for input in [bytes, &escaped, &escaped_bytes.unwrap()] {
        assert_eq!(decode(&decoder, input).ok(), naive_decode(input, &decoder), "{input:x?}");
        let input = String::from_utf8_lossy(input);
        let units: Vec<u16> = input.encode_utf16().collect();
        assert_eq!(
            decode(&decoder, &units).ok(),
            naive_decode(input.as_bytes(), &decoder),
            "{input:?}"
        );
    }
}

/// Runs `convert` on two windows: up to `cut`, and then from where that stopped.
fn convert_in_two_windows<U>(
    src: &[U],
    cut: usize,
    mut convert: impl FnMut(&[U], bool, &mut Buf<u16>) -> Result<usize>,
) -> Vec<u16> {
    let mut out = Buf::default();
    let read = convert(&src[..cut], false, &mut out).unwrap();
    assert_eq!(convert(&src[read..], true, &mut out), Ok(src.len() - read));
    out.to_vec()
}

/// Each representation of a character in a query decodes to it, wherever a window ends.
pub fn check_query(bytes: &[u8]) {
    let text = String::from_utf16_lossy(&create_text(bytes)).replace('\0', "");
    let units: Vec<u16> = text.encode_utf16().collect();
    let table = EscapeTable::new(EscapeRules::default());
    let encoder = PercentEncoder::new(&table);
    let (mut escaped, mut references) = (Buf::default(), Vec::new());
    for (character, choice) in text.chars().zip(bytes.iter().cycle()) {
        let dst = &mut [0; 2];
        let units = &*character.encode_utf16(dst);
        let as_units: String = units.iter().map(|unit| format!("%u{unit:04X}")).collect();
        match choice % 2 {
            0 => escaped.extend(as_units.as_bytes()).unwrap(),
            _ => encoder.encode_text(units, &mut Buf::default(), &mut escaped).unwrap(),
        }
        match choice % 3 == 0 || character == '&' {
            true => references.extend(format!("&#{};", u32::from(character)).encode_utf16()),
            false => references.extend(units),
        }
    }
    let cut = |len: usize| usize::from(bytes.first().copied().unwrap_or(0)) % (len + 1);
    let with_units = |src: &[u8], cut| {
        let mut mode = Default::default();
        convert_in_two_windows(src, cut, |src, last, out| {
            LENIENT.decode_window_with_units(&mut mode, src, last, &mut Buf::default(), out)
        })
    };
    assert_eq!(with_units(&escaped, cut(escaped.len())), units, "{text:?}");
    assert_eq!(with_units(bytes, cut(bytes.len())), with_units(bytes, 0), "{bytes:x?}");
    assert_eq!(
        convert_in_two_windows(&references, cut(references.len()), decode_references),
        units
    );
    assert_eq!(
        convert_in_two_windows(&units, cut(units.len()), decode_references),
        convert_in_two_windows(&units, 0, decode_references)
    );
}
