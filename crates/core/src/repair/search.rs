//! Repairs one window of a text with the full model.

use super::hypothesis::{Hypothesis, score_unchanged};
use super::path::{State, Step, find_path};
use super::reading::Reading;
use super::shortlist::Shortlist;
use super::window::Window;
use crate::detect::{
    Cost, Encoding, LanguageHints, NAT, get_ascii_language_costs, get_language_prior,
};

/// See [`State::switch_cost`].
const UTF8_SWITCH_COST: Cost = 2 * NAT;
const LEGACY_SWITCH_COST: Cost = 4 * NAT;
/// The most that the ASCII words nearby can count against a language.
const MAX_ASCII_EVIDENCE: Cost = 6 * NAT;

/// The position in a text, and the index of the reading that is in effect there.
#[derive(Clone, Copy)]
pub struct Position {
    pub index: usize,
    pub reading_index: Option<usize>,
}

/// Buffers that are reused from one window to the next.
#[derive(Default)]
pub struct Search {
    window: Window,
    shortlist: Shortlist,
    unchanged_costs: Vec<Cost>,
}

impl Search {
    /// Appends the repair of a non-empty part of `text` from `start` to `out`, and returns its end.
    /// No repair starts at or after the index `limit`.
    pub fn repair_window(
        &mut self,
        readings: &[Reading],
        languages: LanguageHints,
        text: &[u16],
        start: Position,
        limit: usize,
        out: &mut Vec<u16>,
    ) -> Position {
        self.window.load(out, text, start.index, limit);
        self.shortlist.select(&self.window, readings, start.reading_index);
        let states = self.create_states(readings, languages, start.reading_index);
        let path = find_path(&states);

        let Window { text_indices, commit_end, .. } = &self.window;
        let mut index = start.index;
        for step in path.iter().filter(|step| step.is_applied) {
            let hypothesis = &states[step.state_index].hypothesis;
            let edits = &hypothesis.edits[step.get_span(&states).edits.clone()];
            for edit in edits.iter().take_while(|edit| edit.range.start < *commit_end) {
                out.extend(&text[index..text_indices[edit.range.start]]);
                out.extend(&hypothesis.output[edit.output.clone()]);
                index = text_indices[edit.range.end - 1] + 1;
            }
        }
        let end = index.max(text_indices[*commit_end]);
        out.extend(&text[index..end]);
        Position { index: end, reading_index: find_reading_at(&states, &path, *commit_end) }
    }

    fn create_states(
        &mut self,
        readings: &[Reading],
        languages: LanguageHints,
        current: Option<usize>,
    ) -> Vec<State> {
        if self.shortlist.selected.is_empty() {
            return Vec::new();
        }
        let window = &self.window;
        let ascii_costs =
            get_ascii_language_costs(&window.language_sample).capped(MAX_ASCII_EVIDENCE);
        let get_prior = |encoding| get_language_prior(encoding, languages).plus(&ascii_costs);
        let unicode_prior = get_prior(Encoding::UTF_8);
        score_unchanged(window, unicode_prior, &mut self.unchanged_costs);
        let create_state = |&reading_index: &usize| {
            let reading = &readings[reading_index];
            let language_prior =
                if reading.is_utf8() { unicode_prior } else { get_prior(reading.source) };
            let hypothesis =
                Hypothesis::new(window, reading, language_prior, &self.unchanged_costs);
            let mut prior = reading.prior + (language_prior.min() - unicode_prior.min()).max(0);
            if !reading.is_utf8() && !reading.is_selective() {
                prior += get_short_text_cost(reading, hypothesis.edits.len());
            }
            State {
                reading_index,
                hypothesis,
                prior,
                switch_cost: if reading.is_utf8() || reading.is_selective() {
                    UTF8_SWITCH_COST
                } else {
                    LEGACY_SWITCH_COST
                },
                is_utf8: reading.is_utf8(),
                is_current: current == Some(reading_index),
            }
        };
        self.shortlist.selected.iter().map(create_state).collect()
    }
}

/// Returns the cost of legacy text having only `character_count` characters that need repair. A few
/// bytes are a plausible word in many encodings.
fn get_short_text_cost(reading: &Reading, character_count: usize) -> Cost {
    let is_single_byte = reading.source_tables.is_some_and(|source| source.is_single_byte);
    match (character_count, is_single_byte) {
        (..=1, _) | (2..=4, true) => 5 * NAT,
        (2, false) | (5..=6, true) => 2 * NAT,
        _ => 0,
    }
}

/// Returns the reading that `path` is in at `index` of the window.
fn find_reading_at(states: &[State], path: &[Step], index: usize) -> Option<usize> {
    let (before, after) =
        path.split_at(path.partition_point(|step| step.get_span(states).range.start < index));
    let last = before.last().filter(|step| step.is_applied)?;
    let state = &states[last.state_index];
    let continues = match after.first() {
        Some(next) => next.state_index == last.state_index,
        None => state.extends_to_end(last.span_index),
    };
    (continues || last.get_span(states).range.end > index).then_some(state.reading_index)
}
