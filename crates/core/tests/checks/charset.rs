use super::{assert_same_at_every_level, create_text};
use bianma_core::charset::{Charset, CharsetId, Decoder, Encoder, TextSink, Transcoder};
use bianma_core::{Buf, Error, Result};
use encoding_rs::{DecoderResult, EncoderResult, Encoding};

pub fn named(name: &str) -> Charset {
    CharsetId::named(name).expect("a charset's name").charset()
}

/// The names of the WHATWG encodings that have a kernel of their own kind, and encoding_rs's.
pub static WHATWG: [(&str, &Encoding); 12] = [
    ("utf8", encoding_rs::UTF_8),
    ("utf16le", encoding_rs::UTF_16LE),
    ("utf16be", encoding_rs::UTF_16BE),
    ("gbk", encoding_rs::GBK),
    ("gb18030", encoding_rs::GB18030),
    ("big5hkscs", encoding_rs::BIG5),
    ("shiftjis", encoding_rs::SHIFT_JIS),
    ("eucjp", encoding_rs::EUC_JP),
    ("cp949", encoding_rs::EUC_KR),
    ("iso2022jp", encoding_rs::ISO_2022_JP),
    ("windows1251", encoding_rs::WINDOWS_1251),
    ("windows1253", encoding_rs::WINDOWS_1253),
];

/// One of each kind that encoding_rs lacks.
pub const OTHERS: [&str; 13] = [
    "cesu8",
    "utf32le",
    "utf32be",
    "cp936",
    "cp950",
    "viscii",
    "utf7",
    "utf7imap",
    "gbk@0.7",
    "gb18030@0.7",
    "eucjp@0.7",
    "utf16be@0.7",
    "utf32le@0.7",
];

pub fn decode(
    charset: Charset,
    bytes: &[u8],
    chunk_len: usize,
    replacement: Option<&[u16]>,
) -> Result<Vec<u16>> {
    let (decoder, state) = (Decoder { charset, strip_bom: false }, &mut Default::default());
    let mut sink = TextSink { out: &mut Buf::default(), replacement, malformed: 0 };
    for chunk in bytes.chunks(chunk_len) {
        decoder.decode(state, chunk, false, &mut sink)?;
    }
    decoder.decode(state, &[], true, &mut sink)?;
    Ok(sink.out.to_vec())
}

pub fn encode(charset: Charset, text: &[u16], chunk_len: usize, legacy: bool) -> Vec<u8> {
    let mut encoder = Encoder { legacy, substitute: Some(b'?'), ..Encoder::new(charset) };
    let (mut out, mut unread) = (Buf::default(), Vec::new());
    for chunk in text.chunks(chunk_len) {
        unread.extend_from_slice(chunk);
        let read = encoder.encode(&unread, false, &mut out).unwrap();
        unread.drain(..read);
    }
    assert_eq!(encoder.encode(&unread, true, &mut out), Ok(unread.len()));
    out.to_vec()
}

fn whatwg_encode(encoding: &'static Encoding, text: &[u16]) -> Vec<u8> {
    let mut encoder = encoding.new_encoder();
    let mut bytes = Vec::new();
    let mut append = |units: &[u16], last| {
        let mut dst = [0; 16];
        let (result, _, len) = encoder.encode_from_utf16_without_replacement(units, &mut dst, last);
        bytes.extend_from_slice(&dst[..len]);
        result == EncoderResult::InputEmpty
    };
    for character in char::decode_utf16(text.iter().copied()) {
        let encoded = match character {
            Ok(character) => append(character.encode_utf16(&mut [0; 2]), false),
            Err(_) => encoding == encoding_rs::UTF_8 && append(&[0xFFFD], false),
        };
        if !encoded {
            append(&[b'?'.into()], false);
        }
    }
    append(&[], true);
    bytes
}

/// Where encoding_rs finds the first error.
fn whatwg_first_error(encoding: &'static Encoding, bytes: &[u8]) -> Option<u64> {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    match decoder.decode_to_utf16_without_replacement(bytes, &mut vec![0; bytes.len() + 8], true) {
        (DecoderResult::Malformed(len, after), read, _) => {
            Some((read - usize::from(len + after)) as u64)
        }
        _ => None,
    }
}

/// Decoding returns the same result at every level and chunk size, and encoding_rs's where it has one.
pub fn decoding(name: &str, bytes: &[u8], chunk_len: usize) -> Vec<u16> {
    let charset = named(name);
    let [replaced, fatal, _] =
        [Some(&[0xFFFD][..]), None, Some(&[0x3C, 0x3E])].map(|replacement| {
            let one_shot = assert_same_at_every_level((name, bytes), || {
                decode(charset, bytes, usize::MAX, replacement)
            });
            let split = decode(charset, bytes, chunk_len, replacement);
            assert_eq!(split, one_shot, "{name} in chunks of {chunk_len}: {bytes:x?}");
            one_shot
        });
    let text = replaced.unwrap();
    if let Some((_, encoding)) = WHATWG.iter().find(|(known, _)| *known == name) {
        let expected: Vec<u16> =
            encoding.decode_without_bom_handling(bytes).0.encode_utf16().collect();
        assert_eq!(text, expected, "{name}: {bytes:x?}");
        let error = whatwg_first_error(encoding, bytes).map(|offset| Error::Malformed { offset });
        // Of two escape sequences in a row, encoding_rs reports the first and bianma the second.
        if name == "iso2022jp" {
            assert_eq!(fatal.is_err(), error.is_some(), "{name}: {bytes:x?}");
        } else {
            assert_eq!(fatal.err(), error, "{name}: {bytes:x?}");
        }
    }
    text
}

/// The same for encoding.
pub fn encoding(name: &str, text: &[u16], chunk_len: usize) -> Vec<u8> {
    let charset = named(name);
    let [bytes, _] = [false, true].map(|legacy| {
        let one_shot =
            assert_same_at_every_level((name, text), || encode(charset, text, usize::MAX, legacy));
        assert_eq!(
            encode(charset, text, chunk_len, legacy),
            one_shot,
            "{name} in chunks of {chunk_len}: {text:x?}"
        );
        one_shot
    });
    if let Some((_, encoding)) =
        WHATWG.iter().find(|(known, _)| *known == name && !known.starts_with("utf16"))
    {
        assert_eq!(bytes, whatwg_encode(encoding, text), "{name}: {text:x?}");
    }
    bytes
}

fn check_transcoding(from: &str, to: &str, bytes: &[u8], text: &[u16], chunk_len: usize) {
    let transcoder = Transcoder {
        decoder: Decoder { charset: named(from), strip_bom: false },
        decoder_state: Default::default(),
        replacement: Some(&[0xFFFD]),
        encoder: Encoder { legacy: true, substitute: Some(b'?'), ..Encoder::new(named(to)) },
        next_unit: 0,
    };
    let expected = encode(named(to), text, usize::MAX, true);
    for chunk_len in [usize::MAX, chunk_len] {
        let actual = assert_same_at_every_level((from, to, bytes), || {
            let (mut transcoder, mut out) = (transcoder.clone(), Buf::default());
            for chunk in bytes.chunks(chunk_len) {
                transcoder.transcode(chunk, false, &mut Buf::default(), &mut out).unwrap();
            }
            transcoder.transcode(&[], true, &mut Buf::default(), &mut out).unwrap();
            out.to_vec()
        });
        assert_eq!(actual, expected, "{from} to {to} in chunks of {chunk_len}: {bytes:x?}");
    }
}

/// The first three bytes pick two charsets and a chunk size.
pub fn any(data: &[u8]) {
    let [from, to, chunk_len, bytes @ ..] = data else { return };
    let names = || WHATWG.iter().map(|(name, _)| *name).chain(OTHERS).cycle();
    let [from, to] = [from, to].map(|&pick| names().nth(pick.into()).unwrap());
    let chunk_len = usize::from(*chunk_len) + 1;
    let text = decoding(from, bytes, chunk_len);
    check_transcoding(from, to, bytes, &text, chunk_len);
    check_transcoding(from, "utf8", bytes, &text, chunk_len);
    encoding(from, &text, chunk_len);
    // Encoded text reaches the fast paths, which random bytes rarely do.
    decoding(to, &encoding(to, &create_text(bytes), chunk_len), chunk_len);
}

/// UTF-7 also round-trips any units, lone surrogates included.
pub fn utf7(data: &[u8]) {
    let [chunk_len, bytes @ ..] = data else { return };
    let (chunk_len, text) = (usize::from(*chunk_len) + 1, create_text(bytes));
    for name in ["utf7", "utf7imap"] {
        decoding(name, bytes, chunk_len);
        assert_eq!(decoding(name, &encoding(name, &text, chunk_len), chunk_len), text);
    }
}
