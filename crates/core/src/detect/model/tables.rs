//! The layout of the generated tables. Each value in them is one printable character.

use super::Cost;

/// Returns the value that `character` stores.
#[inline(always)]
pub const fn decode_value(character: u8) -> Cost {
    (character - b'#') as Cost
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Latin,
    Cyrillic,
    Greek,
    Hebrew,
    Arabic,
    Thai,
    /// The halfwidth forms.
    Kana,
}

pub struct Alphabet {
    pub script: Script,
    /// The number of contexts that can precede a letter. The first is the word boundary.
    pub context_count: usize,
    pub letters: &'static [Letter],
}

pub struct Letter {
    /// In lower case.
    pub unit: u16,
    /// The context that it gives the next letter.
    pub context: u8,
    /// Its cost without context, in the language that uses it most.
    pub unigram_cost: u8,
    /// A row for all languages pooled, then one for each language that has the letter. A row is
    /// the language's index and then costs: of the letter in each context, of its being a whole
    /// word, of its ending a longer one and, in Latin, of each ASCII letter after it.
    pub rows: &'static [u8],
}

/// Latin's contexts are the boundary, the ASCII letters, accented vowels and consonants, and this
/// one: the same accented letter.
pub const SAME_LETTER: usize = 29;

impl Alphabet {
    pub fn row_len(&self) -> usize {
        3 + self.context_count + if self.script == Script::Latin { 26 } else { 0 }
    }

    pub fn context_column(&self, context: usize) -> usize {
        1 + context
    }

    pub fn word_end_column(&self, is_whole_word: bool) -> usize {
        2 + self.context_count - usize::from(is_whole_word)
    }

    /// `context` is that of the ASCII letter that follows.
    pub fn successor_column(&self, context: usize) -> usize {
        2 + self.context_count + context
    }
}
