//! Evidence against a repair that the language model does not capture.

use super::blocks::{Script, get_block};
use crate::detect::{Cost, NAT};

/// The cost of a repair in another script than Latin that touches an ASCII word, and that is one
/// space away from one. The language model does not charge a language for its ASCII words.
const ASCII_WORD_COSTS: [Cost; 2] = [3 * NAT, NAT];
/// Punctuation that may follow a word: at its end only, and also before the next word.
const CLOSING_MARKS: &str = "…”“»«®™¡";
const JOINING_MARKS: &str = " \u{A0}’–—";
/// The cost of reading a word's last letter and the punctuation after it as one uncommon letter.
const TYPOGRAPHY_COST: Cost = 7 * NAT;
const LONE_LETTER_COST: Cost = 5 * NAT;

/// `edge` is the first or last code unit of a repair, and `neighbors` leads away from it.
pub fn get_ascii_word_cost<'a>(edge: u16, mut neighbors: impl Iterator<Item = &'a u16>) -> Cost {
    let script = char::from_u32(edge.into()).and_then(|character| get_block(character).script);
    let is_letter = |unit: u16| u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphabetic());
    match (script, neighbors.next(), neighbors.next()) {
        (None | Some(Script::Latin), ..) => 0,
        (_, Some(&unit), _) if is_letter(unit) => ASCII_WORD_COSTS[0],
        (_, Some(0x20), Some(&unit)) if is_letter(unit) => ASCII_WORD_COSTS[1],
        _ => 0,
    }
}

/// Returns the cost of repairing a lone UTF-8 `sequence`, which `next` follows, to `repaired`. An
/// accented letter and the punctuation after it, as in `SÓ…`, are often well-formed UTF-8.
pub fn get_lone_sequence_cost(sequence: &[u16], repaired: u16, next: Option<&u16>) -> Cost {
    let to_character = |&unit: &u16| char::from_u32(unit.into()).unwrap_or_default();
    let ends_word = !next.map(to_character).is_some_and(char::is_alphabetic);
    let is_closing = |mark| ends_word && CLOSING_MARKS.contains(mark);
    let mut marks = sequence[1..].iter().map(to_character);
    let is_typography = |mark| is_closing(mark) || JOINING_MARKS.contains(mark);
    match repaired {
        0xC0..0x180 if marks.all(is_closing) => TYPOGRAPHY_COST / 3,
        0x180..0x2000 | 0x3400..0xD800 if marks.all(is_typography) => TYPOGRAPHY_COST,
        // Marks, and the scripts in which a letter is seldom a word.
        0x310..0x391 | 0x460..0x1D00 | 0xA000..0xAC00 => LONE_LETTER_COST,
        0x180..0x1A0 | 0x1B1..0x218 | 0x21C..0x310 => LONE_LETTER_COST / 2,
        _ => 0,
    }
}
