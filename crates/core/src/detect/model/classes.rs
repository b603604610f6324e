//! The class of each character.

use super::generated::{ALPHABETS, ASCII_LETTERS};
use super::punctuation::{ORNAMENT, ROLES};
use super::tables::decode_value;
use super::{Cost, NAT, cjk};
use std::sync::OnceLock;

/// The code point that stands for a malformed byte sequence.
pub const MALFORMED: u32 = 0xDFFF;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// ASCII white space, brackets and operators.
    Separator,
    Digit,
    /// ASCII punctuation that ends a clause.
    Terminator,
    AsciiLetter,
    Letter,
    /// Non-ASCII punctuation and symbols.
    Punctuation,
    Cjk,
    /// In a script that the model lacks.
    UnknownScript,
    /// Controls, private use and malformed bytes.
    Invalid,
}

#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Class {
    pub kind: Kind,
    /// Its cost without context. That of a CJK character is in [`cjk`].
    pub cost: u8,
    /// A letter's alphabet, with [`Self::UPPER_CASE`], or the role of punctuation.
    group: u8,
    /// A letter's index in its alphabet, or an ASCII letter's context.
    pub index: u8,
}

impl Class {
    const UPPER_CASE: u8 = 0x80;
    pub const SEPARATOR: Self = Self::new(Kind::Separator, 0);

    const fn new(kind: Kind, cost: Cost) -> Self {
        Self { kind, cost: cost as u8, group: 0, index: 0 }
    }

    const fn punctuation(role: usize, cost: u8) -> Self {
        Self { kind: Kind::Punctuation, cost, group: role as u8, index: 0 }
    }

    pub fn group(self) -> usize {
        usize::from(self.group & !Self::UPPER_CASE)
    }

    pub fn is_upper_case(self) -> bool {
        self.group & Self::UPPER_CASE != 0
    }
}

/// ASCII other than letters, by its cost after the end of a word.
const ASCII_NON_LETTERS: [(Kind, u8, &str); 9] = [
    (Kind::Separator, 2, " "),
    (Kind::Separator, 10, "\n<>"),
    (Kind::Separator, 13, "\r\t\"-/"),
    (Kind::Separator, 16, "()='_&"),
    (Kind::Separator, 22, "#$%*+@[\\]{|}\x1B"),
    (Kind::Separator, 28, "^`~\x0B\x0C"),
    (Kind::Digit, 13, "0123456789"),
    (Kind::Terminator, 10, ".,"),
    (Kind::Terminator, 16, ":;!?"),
];

/// Characters below this have their class in a table, and so do the halfwidth kana.
const TABULATED: usize = 0x2700;
const KANA: std::ops::Range<usize> = 0xFF66..0xFFA0;

pub struct Classes(Box<[Class]>);

impl Classes {
    pub fn get() -> &'static Self {
        static CLASSES: OnceLock<Classes> = OnceLock::new();
        CLASSES.get_or_init(Self::new)
    }

    #[inline(always)]
    pub fn classify(&self, character: u32) -> Class {
        match Self::table_index(character) {
            Some(table_index) => self.0[table_index],
            None => classify_untabulated(character),
        }
    }

    #[inline(always)]
    fn table_index(character: u32) -> Option<usize> {
        match character as usize {
            table_index @ ..TABULATED => Some(table_index),
            kana => KANA.contains(&kana).then(|| kana - KANA.start + TABULATED),
        }
    }

    fn new() -> Self {
        let mut table = vec![Class::new(Kind::UnknownScript, 15 * NAT); TABULATED + KANA.len()];
        table[..0x80].fill(Class::new(Kind::Invalid, 9 * NAT));
        table[0x80..0xA0].fill(Class::new(Kind::Invalid, 15 * NAT));
        // Latin letters and accents that no language of the model has give the context of an `e`.
        let other_latin = Class { index: 5, ..Class::new(Kind::AsciiLetter, 13 * NAT) };
        table[0x180..0x370].fill(other_latin);
        table[0x1E00..0x1F00].fill(other_latin);
        table[0x2000..TABULATED].fill(Class::punctuation(ORNAMENT, 44));
        table[0x2500..0x25A0].fill(Class::punctuation(ORNAMENT, 38));
        let mut set = |character: char, class| {
            if let Some(table_index) = Self::table_index(character.into()) {
                table[table_index] = class;
            }
        };
        for (kind, cost, characters) in ASCII_NON_LETTERS {
            characters.chars().for_each(|character| set(character, Class::new(kind, cost.into())));
        }
        for (role, &(cost, characters)) in (0..)
            .zip(&ROLES)
            .flat_map(|(role, entry)| entry.characters.iter().map(move |group| (role, group)))
        {
            characters.chars().for_each(|character| set(character, Class::punctuation(role, cost)));
        }
        let mut set_letter = |letter: char, class: Class| {
            set(letter, class);
            let mut upper_case = letter.to_uppercase();
            if let (Some(upper), None) = (upper_case.next(), upper_case.next())
                && (upper != letter || letter.is_uppercase())
                && upper.is_ascii() == letter.is_ascii()
            {
                set(upper, Class { group: class.group | Class::UPPER_CASE, ..class });
            }
        };
        for ((letter, &cost), index) in ('a'..).zip(ASCII_LETTERS).zip(1..) {
            set_letter(
                letter,
                Class { index, ..Class::new(Kind::AsciiLetter, decode_value(cost)) },
            );
        }
        for (group, alphabet) in (0..).zip(&ALPHABETS) {
            for (index, letter) in (0..).zip(alphabet.letters) {
                let class = Class { kind: Kind::Letter, cost: letter.unigram_cost, group, index };
                set_letter(char::from_u32(letter.unit.into()).unwrap_or_default(), class);
            }
        }
        // Romanian is written with a comma or a cedilla below, and the model counts them as one.
        table.copy_within(0x15E..0x160, 0x218);
        table.copy_within(0x162..0x164, 0x21A);
        Self(table.into())
    }
}

#[inline(always)]
fn classify_untabulated(character: u32) -> Class {
    match character {
        _ if cjk::is_cjk(character) => Class::new(Kind::Cjk, 0),
        MALFORMED => Class::new(Kind::Invalid, 12 * NAT),
        0xD800..=0xF8FF | 0xFFFE | 0xFFFF => Class::new(Kind::Invalid, 16 * NAT),
        0x323B0.. => Class::new(Kind::Invalid, 26 * NAT),
        0x1F300..=0x1FAFF | 0xFE0F => Class::punctuation(ORNAMENT, 32),
        0x2700..=0x27BF | 0x3200..=0x33FF | 0xFE30..=0xFE6F | 0xFFE0..=0xFFFD => {
            Class::punctuation(ORNAMENT, 42)
        }
        _ => Class::new(Kind::UnknownScript, 19 * NAT),
    }
}

/// The cost of a character of a script that the model lacks, after another of that script.
pub const UNKNOWN_SCRIPT_LETTER: Cost = 17;

/// Whether two characters are probably of one script.
#[inline(always)]
pub fn is_same_script(a: u32, b: u32) -> bool {
    let max_distance = match a {
        0x1200..0x1800 => 0x180,
        // The symbols of double-byte charsets fall here when they are decoded as UTF-16.
        0xA000..0xA900 => 0x10,
        _ => 0xA0,
    };
    a.abs_diff(b) < max_distance
}

/// Whether `byte` is a control that does not occur in text.
#[inline(always)]
pub const fn is_control(byte: u8) -> bool {
    matches!(byte, ..0x09 | 0x0E..0x1A | 0x1C..0x20)
}

/// Whether `character` is a control, for private use, unassigned or [`MALFORMED`].
#[inline]
pub fn is_invalid(character: u32) -> bool {
    Classes::get().classify(character).kind == Kind::Invalid
}
