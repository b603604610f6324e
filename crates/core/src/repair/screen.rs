//! A coarse model of text: a unigram cost for each character, and a cost for each pair of adjacent
//! character classes. It selects the readings and the parts of a long text that are scored in full.

use super::tables::PagedTable;
use crate::detect::{Cost, NAT, get_unigram_cost};
use crate::simd::scan::ascii_len;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    AsciiOther,
    AsciiLower,
    AsciiUpper,
    LatinLower,
    LatinUpper,
    /// Of Greek or Cyrillic.
    OtherLower,
    OtherUpper,
    /// A letter or mark of a script without case.
    Uncased,
    Cjk,
    Punctuation,
    Symbol,
}

/// The cost in nats of the column's class after the row's, both in the order of [`Class`].
#[rustfmt::skip]
const ADJACENCY_COSTS: [[u8; 11]; 11] = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 8, 8, 8, 8, 5, 0, 7],
    [0, 0, 0, 0, 1, 8, 8, 8, 3, 0, 6],
    [0, 0, 5, 2, 8, 8, 8, 8, 8, 3, 8],
    [3, 0, 0, 5, 3, 8, 8, 8, 8, 7, 8],
    [0, 8, 8, 8, 8, 0, 7, 8, 8, 1, 7],
    [0, 8, 8, 8, 8, 0, 1, 8, 8, 6, 7],
    [0, 6, 6, 8, 8, 8, 8, 0, 8, 1, 6],
    [0, 3, 2, 8, 8, 6, 6, 8, 0, 0, 2],
    [0, 0, 0, 1, 2, 1, 1, 1, 0, 3, 4],
    [0, 5, 3, 6, 6, 6, 6, 6, 2, 4, 3],
];

/// The accumulated excess cost at which text is anomalous.
const ANOMALY_THRESHOLD: Cost = 5 * NAT;

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Properties {
    class: Class,
    unigram_cost: u8,
    /// How far the unigram cost is above the usual one for the class. Negative for most of good text.
    excess_cost: i8,
}

#[inline(always)]
fn get_properties(unit: u16) -> Properties {
    static PROPERTIES: PagedTable<Properties> = PagedTable::new();
    PROPERTIES.get(unit, compute_properties)
}

fn compute_properties(unit: u16) -> Properties {
    let character = char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
    let by_case = |lower, upper| if character.is_uppercase() { upper } else { lower };
    let class = match character {
        'a'..='z' | 'A'..='Z' => by_case(Class::AsciiLower, Class::AsciiUpper),
        ..'\u{80}' => Class::AsciiOther,
        '\u{A0}' | '¡' | '«' | '·' | '»' | '¿' | '–' | '—' | '‘' | '’' | '“' | '”' | '„' | '…' => {
            Class::Punctuation
        }
        '×' | '÷' | 'ƒ' => Class::Symbol,
        'À'..'\u{250}' | '\u{1E00}'..'\u{1F00}' => by_case(Class::LatinLower, Class::LatinUpper),
        'Ά'..'\u{530}' => by_case(Class::OtherLower, Class::OtherUpper),
        '\u{530}'..'\u{1E00}' | '\u{FF66}'..'\u{FFA0}' => Class::Uncased,
        '\u{3000}'..'\u{3100}' | '\u{3400}'..'\u{D7A4}' | '\u{FF00}'..'\u{FF66}' => Class::Cjk,
        _ => Class::Symbol,
    };
    let unigram_cost = match unit {
        0xD800..0xDC00 | 0xFFFD => 8 * NAT,
        0xDC00..0xE000 => 0,
        _ => get_unigram_cost(character).min(16 * NAT),
    };
    let excess_cost = match (unit, class) {
        (0x80..0xA0 | 0xE000..0xF900, _) => ANOMALY_THRESHOLD,
        (0xFF61..0xFFA0, _) => NAT,
        // Â and Ã, whose trail byte A0 may have become a space.
        (0xC2 | 0xC3, _) => 3 * NAT,
        // No default reading changes these scripts, or surrogates.
        (0x530..0x590 | 0x700..0xE00 | 0xE80..0x2000 | 0xD800..0xE000, _) => -3 * NAT,
        (_, Class::Cjk) => (unigram_cost - 9 * NAT).min(3 * NAT),
        (_, Class::OtherLower | Class::OtherUpper | Class::Uncased) => {
            (unigram_cost - 5 * NAT).clamp(-NAT, 2 * NAT)
        }
        _ => -NAT,
    };
    Properties { class, unigram_cost: unigram_cost as u8, excess_cost: excess_cost as i8 }
}

/// Scans text from left to right.
#[derive(Clone, Copy)]
pub struct Screen {
    previous: Class,
    excess_cost: Cost,
}

impl Screen {
    /// Starts after `context`.
    pub fn new(context: &[u16]) -> Self {
        let previous = context.last().map_or(Class::AsciiOther, |&unit| get_properties(unit).class);
        Self { previous, excess_cost: 0 }
    }

    /// Moves past a character of `class`, and returns the cost of that class in its context.
    #[inline(always)]
    fn advance(&mut self, class: Class) -> Cost {
        let previous = std::mem::replace(&mut self.previous, class);
        Cost::from(ADJACENCY_COSTS[previous as usize][class as usize]) * NAT
    }

    /// Moves past `unit` and returns its coarse cost.
    #[inline(always)]
    pub fn push(&mut self, unit: u16) -> Cost {
        let Properties { class, unigram_cost, .. } = get_properties(unit);
        self.advance(class) + Cost::from(unigram_cost)
    }

    /// Returns the index in `text` at which the cumulative sum of excess costs reaches the threshold.
    pub fn find_anomaly(&mut self, text: &[u16]) -> Option<usize> {
        let mut index = 0;
        while let Some(&unit) = text.get(index) {
            let Properties { class, excess_cost, .. } = get_properties(unit);
            let excess_cost = self.advance(class) + Cost::from(excess_cost);
            self.excess_cost = (self.excess_cost + excess_cost).max(0);
            if self.excess_cost >= ANOMALY_THRESHOLD {
                return Some(index);
            }
            index += 1;
            if let Some(next) = text[index - 1..].first_chunk::<8>()
                && next.iter().fold(0, |bits, unit| bits | unit) < 0x80
            {
                // Only the last character of an ASCII run matters to what follows.
                index += ascii_len(&text[index..]) - 1;
                self.excess_cost = 0;
            }
        }
        None
    }
}
