//! Optimistic costs of single characters, in their most likely language, for the prefilter.

use super::cjk::{self, Position};
use super::classes::{Classes, Kind, UNKNOWN_SCRIPT_LETTER, is_same_script};
use super::generated::ALPHABETS;
use super::punctuation::ORNAMENT;
use super::tables::Script;
use super::{Cost, NAT};

/// What a non-ASCII character is adjacent to.
#[derive(Clone, Copy)]
pub enum Adjacency {
    NonAscii,
    AsciiLetter,
    OtherAscii,
}

/// Returns the cost of `character` without context, in the language that uses it most.
pub fn get_unigram_cost(character: char) -> Cost {
    get_cost_with_adjacency(character.into(), Adjacency::NonAscii)
}

#[inline]
pub fn get_cost_with_adjacency(character: u32, adjacency: Adjacency) -> Cost {
    let class = Classes::get().classify(character);
    let cost = Cost::from(class.cost);
    match class.kind {
        Kind::Letter => {
            let is_latin = ALPHABETS[class.group()].script == Script::Latin;
            let adjacency_cost = match (is_latin, adjacency) {
                (true, Adjacency::NonAscii) => NAT,
                (false, Adjacency::AsciiLetter) => 5 * NAT,
                (false, Adjacency::OtherAscii) => 3 * NAT,
                _ => 0,
            };
            cost + adjacency_cost + if class.is_upper_case() { NAT / 2 } else { 0 }
        }
        Kind::Cjk => {
            let get_cost = |position| cjk::get_min_cost(cjk::get_costs(character, position));
            let in_name = get_cost(Position::NameStart).min(get_cost(Position::NameRest));
            get_cost(Position::Prose).min(in_name + NAT)
        }
        Kind::Punctuation if class.group() == ORNAMENT => cost.min(7 * NAT),
        Kind::UnknownScript => 12 * NAT,
        _ => cost,
    }
}

/// Returns a function that gives the unigram cost of each successive character of prose, whose
/// script the model may lack.
pub fn create_unigram_scorer() -> impl FnMut(u32) -> Cost {
    let (classes, mut previous) = (Classes::get(), u32::MAX);
    move |character| {
        let kind = classes.classify(character).kind;
        let continues_script = kind == Kind::UnknownScript
            && is_same_script(character, std::mem::replace(&mut previous, character));
        match kind {
            Kind::Cjk => cjk::get_min_cost(cjk::get_costs(character, Position::Prose)),
            _ if continues_script => UNKNOWN_SCRIPT_LETTER,
            _ => get_cost_with_adjacency(character, Adjacency::NonAscii),
        }
    }
}
