//! ASCII decodes the same in nearly every encoding, but its words indicate the language.

use super::Cost;
use super::classes::Classes;
use super::generated::{ASCII_BIGRAMS, LATIN_LANGUAGE_COUNT};
use super::languages::{LANE_COUNT, Lanes, LanguageCosts, find_lane};

const ENGLISH: usize = find_lane("en");
/// The maximum that one word counts against a language. It may be a name, or code.
const MAX_WORD_COST: i16 = 12;
/// The maximum that all the words count against a language in another script.
const MAX_OTHER_SCRIPT_COST: i16 = 20;

/// Returns the cost of the ASCII among `bytes`, without context.
pub fn get_ascii_cost(bytes: &[u8]) -> Cost {
    /// The average that word boundaries and case add to a character.
    const CONTEXT_COST: Cost = 2;
    let classes = Classes::get();
    let get_cost = |&byte: &u8| Cost::from(classes.classify(byte.into()).cost) + CONTEXT_COST;
    bytes.iter().filter(|byte| byte.is_ascii()).map(get_cost).sum()
}

/// Returns the cost of the ASCII words of `bytes` in each language, relative to the best. Markup is
/// skipped.
pub fn score_ascii_words(bytes: &[u8]) -> Lanes {
    let mut costs = [0; LANE_COUNT];
    let mut word_count = 0;
    let mut is_in_tag = bytes.iter().find(|byte| b"<>".contains(byte)) == Some(&b'>');
    let mut index = 0;
    while let Some(&byte) = bytes.get(index) {
        if !byte.is_ascii_alphabetic() {
            // Non-ASCII text inside a tag is an attribute value in the page's language.
            is_in_tag = byte == b'<' || is_in_tag && byte != b'>' && byte.is_ascii();
            index += 1;
            continue;
        }
        let len = bytes[index..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let previous = index.checked_sub(1).map(|index| bytes[index]);
        let next = bytes.get(index + len).copied();
        if len > 1 && !is_in_tag && previous != Some(b'&') && next != Some(b'=') {
            let boundaries = [previous, next].map(|byte| byte.is_some_and(|byte| byte.is_ascii()));
            add_word(&bytes[index..index + len], boundaries, &mut costs);
            word_count += 1;
        }
        index += len;
    }
    let min = costs[..LATIN_LANGUAGE_COUNT].iter().copied().fold(i16::MAX, i16::min);
    costs = costs.map(|cost| cost - min);
    // Other scripts borrow English words.
    let other_script_cost = (costs[ENGLISH] / 2 + 2 * word_count).min(MAX_OTHER_SCRIPT_COST);
    costs[LATIN_LANGUAGE_COUNT..].fill(other_script_cost);
    costs
}

/// The same as [`score_ascii_words`], for use outside detection.
pub fn get_ascii_language_costs(bytes: &[u8]) -> LanguageCosts {
    LanguageCosts::from_lanes(0, score_ascii_words(bytes))
}

fn add_word(word: &[u8], [has_start, has_end]: [bool; 2], totals: &mut Lanes) {
    let mut costs = [0i16; LATIN_LANGUAGE_COUNT];
    let mut add_bigram = |first: u8, second: u8| {
        let index = usize::from(first & 31) * 27 + usize::from(second & 31);
        let row = &ASCII_BIGRAMS.as_chunks::<LATIN_LANGUAGE_COUNT>().0[index];
        costs.iter_mut().zip(row).for_each(|(cost, &value)| *cost += i16::from(value));
    };
    if has_start {
        add_bigram(b' ', word[0]);
    }
    word.array_windows().for_each(|&[first, second]| add_bigram(first, second));
    if has_end {
        add_bigram(word[word.len() - 1], b' ');
    }
    let min = costs.iter().copied().fold(i16::MAX, i16::min);
    for (total, cost) in totals.iter_mut().zip(costs) {
        *total += ((cost - min) * 3 / 4).min(MAX_WORD_COST);
    }
}
