//! A model of good text that is not prose: tables, formulas, character classes, emoticons, and
//! scripts that the language model lacks. Such text reuses its characters and their Unicode blocks.

use super::blocks::{Block, Script, get_block};
use crate::detect::{Cost, NAT};

/// Box-drawing characters with a line to the right, and to the left: single, then double.
const BOX_JOINS: [(&str, &str); 2] =
    [("─┌└├┬┴┼╓╙╟╥╨╫", "─┐┘┤┬┴┼╖╜╢╥╨╫"), ("═╔╚╠╦╩╬╒╘╞╤╧╪", "═╗╝╣╦╩╬╕╛╡╤╧╪")];
/// Characters that take an operand in a formula, and those that start one.
const OPERATORS: &str = "×÷±√∑∏∫∂∆≈≠≤≥";
const OPERANDS: &str = "παβθλσφµΩ∞∑∆∂¼½¾£€";

const MIXED_SCRIPT_COST: Cost = 7 * NAT;
const MIXED_CASE_COST: Cost = 5 * NAT;
const SYMBOL_BY_LETTER_COST: Cost = 3 * NAT;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Uncased,
    Lower,
    /// The first capital of a word.
    Title,
    Upper,
}

#[derive(Clone, Copy)]
pub struct OutOfModel {
    /// The last non-ASCII characters, the latest first, and the blocks of two of them.
    recent: [char; 8],
    recent_blocks: [u32; 2],
    previous: char,
    /// The script and case of `previous`. Only a letter has a script.
    script: Option<Script>,
    case: Case,
}

impl OutOfModel {
    pub const fn new() -> Self {
        Self {
            recent: [' '; 8],
            recent_blocks: [0; 2],
            previous: ' ',
            script: None,
            case: Case::Uncased,
        }
    }

    /// Appends `character` and returns its cost.
    pub fn push(&mut self, character: char) -> Cost {
        let block = get_block(character);
        let mut cost = self.advance_word(character, block.script);
        if character.is_ascii() {
            cost += block.character_cost;
        } else {
            cost += self.get_character_cost(character, &block);
            self.recent.copy_within(..7, 1);
            self.recent[0] = character;
            self.recent_blocks = [block.id, self.recent_blocks[0]];
        }
        self.previous = character;
        cost
    }

    /// Updates `script` and `case`, and returns the cost of their change.
    fn advance_word(&mut self, character: char, script: Option<Script>) -> Cost {
        let case = match self.case {
            _ if script.is_none() => Case::Uncased,
            _ if character.is_lowercase() => Case::Lower,
            _ if !character.is_uppercase() => Case::Uncased,
            Case::Title | Case::Upper => Case::Upper,
            _ => Case::Title,
        };
        let previous_script = std::mem::replace(&mut self.script, script);
        let previous_case = std::mem::replace(&mut self.case, case);
        match (previous_script, script) {
            _ if character.is_ascii() && self.previous.is_ascii() => 0,
            (Some(first), Some(second)) if first != second => MIXED_SCRIPT_COST,
            (Some(_), Some(_)) => match (previous_case, case) {
                (Case::Lower, Case::Title) | (Case::Upper, Case::Lower) => MIXED_CASE_COST,
                _ => 0,
            },
            (Some(Script::Latin), None) if !character.is_ascii() => SYMBOL_BY_LETTER_COST,
            (None, Some(Script::Latin)) if !self.previous.is_ascii() => SYMBOL_BY_LETTER_COST,
            _ => 0,
        }
    }

    fn get_character_cost(&self, character: char, block: &Block) -> Cost {
        let previous = self.recent[0];
        let is_ascending = |first: char, second: char| {
            matches!(u32::from(second).wrapping_sub(first.into()), 1..=8)
        };
        let is_joined =
            |(left, right): &(&str, &str)| left.contains(previous) && right.contains(character);
        if character == previous
            || ('─'..='╬').contains(&character) && BOX_JOINS.iter().any(is_joined)
        {
            NAT
        } else if is_ascending(previous, character)
            && is_ascending(self.recent[1], previous)
            && block.script.is_some()
        {
            // A list in code point order, such as an alphabet.
            5 * NAT / 2
        } else if OPERATORS.contains(self.previous) && OPERANDS.contains(character) {
            2 * NAT
        } else if self.recent.windows(2).any(|pair| pair == [character, previous].map(swap_case)) {
            // A list that repeats in the other case.
            NAT
        } else if self.recent.contains(&character) {
            block.character_cost.min(9 * NAT / 2)
        } else if self.recent_blocks.contains(&block.id) {
            block.character_cost
        } else if OPERATORS.contains(character) {
            6 * NAT
        } else {
            block.character_cost + block.cost
        }
    }
}

/// Returns the other case of a Latin-1 letter, and NUL for any other character.
fn swap_case(character: char) -> char {
    if let Ok(byte @ 0xC0..) = u8::try_from(character) { (byte ^ 0x20).into() } else { '\0' }
}
