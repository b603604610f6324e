//! Selects, by coarse costs, the few readings of a window that are scored in full.

use super::reading::Reading;
use super::screen::Screen;
use super::window::Window;
use crate::detect::{Cost, NAT};
use crate::utf::REPLACEMENT;

/// The most readings that are selected for one part of the window.
const MAX_RIVAL_COUNT: usize = 5;
/// How far below zero, and below the best reading's, a coarse gain may be.
const GAIN_TOLERANCE: Cost = 3 * NAT;
const BEAM_WIDTH: Cost = 10 * NAT;
/// The cost of a non-ASCII code unit that a reading cannot decode, between two that it can.
const UNDECODED_COST: Cost = 3 * NAT;
/// The least gain for each code unit that a UTF-8 sequence saves. UTF-8 may encode any character,
/// including those that the model has never seen.
const MIN_UTF8_GAIN: Cost = 3 * NAT;

struct Entry {
    reading_index: usize,
    /// The highest coarse gain of any range of the window, less the reading's prior.
    gain: Cost,
    /// That range, as indices in [`Window::non_ascii_indices`].
    range: std::ops::Range<usize>,
    /// Identifies the repaired text.
    hash: u64,
}

impl Entry {
    /// Whether most of the range of `other` is in this entry's.
    fn covers(&self, other: &Self) -> bool {
        let overlap = self.range.start.max(other.range.start)..self.range.end.min(other.range.end);
        2 * overlap.len() > other.range.len()
    }

    /// Whether this entry's gain, in proportion to the range of `other`, is far above that of `other`.
    fn dominates(&self, other: &Self) -> bool {
        let share = other.range.len().min(self.range.len());
        other.gain < self.gain * share as Cost / self.range.len() as Cost * 3 / 4 - BEAM_WIDTH
    }
}

#[derive(Default)]
pub struct Shortlist {
    /// The coarse cost of each prefix of the window.
    prefix_costs: Vec<Cost>,
    decoded: Vec<u16>,
    entries: Vec<Entry>,
    /// Indices in the list of readings.
    pub selected: Vec<usize>,
}

impl Shortlist {
    /// Fills `selected`. `current` is the reading in effect at the window's start.
    pub fn select(&mut self, window: &Window, readings: &[Reading], current: Option<usize>) {
        let mut screen = Screen::new(&[]);
        self.prefix_costs.clear();
        self.prefix_costs.push(0);
        self.prefix_costs.extend(window.units.iter().scan(0, |cost, &unit| {
            *cost += screen.push(unit);
            Some(*cost)
        }));

        self.entries.clear();
        // Text without CJK characters does not load the multi-byte encoders by default.
        let has_cjk = window.units.iter().any(|&unit| unit >= 0x3000);
        let mut first_index = 0;
        for group in readings.chunk_by(|a, b| a.decoded_as.charset == b.decoded_as.charset) {
            let decoded_as = group[0].decoded_as;
            let is_mappable = |&&index: &&usize| decoded_as.encode_unit(window.units[index]) != 0;
            if (has_cjk || !decoded_as.is_cjk)
                && let Some(&start) = window.non_ascii_indices.iter().find(is_mappable)
            {
                for (reading_index, reading) in (first_index..).zip(group) {
                    let prior = if current == Some(reading_index) { 0 } else { reading.prior };
                    self.add_entry(window, start, reading, reading_index, prior);
                }
            }
            first_index += group.len();
        }

        self.entries.sort_by_key(|entry| -entry.gain);
        self.selected.clear();
        let mut kept_count = 0;
        for index in 0..self.entries.len() {
            let (entry, kept) = (&self.entries[index], &self.entries[..kept_count]);
            let mut rivals = kept.iter().filter(|better| better.covers(entry));
            let is_pruned = kept.iter().any(|better| better.hash == entry.hash)
                || rivals.clone().any(|better| better.dominates(entry))
                || rivals.nth(MAX_RIVAL_COUNT - 1).is_some();
            // The coarse model underrates UTF-8 whose repair is mojibake again.
            let is_commonest = entry.reading_index == 0 && readings[0].is_utf8();
            if !is_pruned || is_commonest || current == Some(entry.reading_index) {
                self.selected.push(entry.reading_index);
                self.entries.swap(index, kept_count);
                kept_count += 1;
            }
        }
    }

    /// Finds the range with the highest gain by Kadane's algorithm, from `start` on.
    fn add_entry(
        &mut self,
        window: &Window,
        start: usize,
        reading: &Reading,
        reading_index: usize,
        prior: Cost,
    ) {
        let units = &window.units[..];
        let mut best = Entry { reading_index, gain: Cost::MIN, range: 0..0, hash: 0 };
        let (mut gain, mut range_start, mut end) = (0, 0, start);
        let mut screen = Screen::new(&[]);
        let mut is_after_group = false;
        for (rank, &index) in window.non_ascii_indices.iter().enumerate() {
            if index < end {
                continue;
            }
            self.decoded.clear();
            let Some(group) = reading.decode_group(units, index, &mut self.decoded) else {
                (gain, is_after_group) = (gain - UNDECODED_COST, false);
                continue;
            };
            if !is_after_group || index > end {
                screen = Screen::new(&units[..index]);
            }
            (end, is_after_group) = (group.end, true);
            let mut cost = 0;
            if group.remainder_len > 0 {
                self.decoded.truncate(self.decoded.len() - group.remainder_len);
                self.decoded.push(REPLACEMENT);
            }
            for &unit in &self.decoded {
                cost += screen.push(unit);
                best.hash = (best.hash ^ u64::from(unit)).wrapping_mul(0x100_0000_01B3);
            }
            if self.decoded[0] == units[index] && end == index + 1 {
                continue;
            }
            // An ASCII character after the group costs more or less with the group's last class.
            let mut scored_end = end;
            if let Some(&next @ ..0x80) = units.get(end) {
                cost += screen.push(next);
                scored_end += 1;
            }
            let mut group_gain = self.prefix_costs[scored_end] - self.prefix_costs[index] - cost;
            if reading.is_utf8() && reading.decoded_as.is_single_byte {
                group_gain =
                    group_gain.max(MIN_UTF8_GAIN * (end - index - self.decoded.len()) as Cost);
            }
            if gain <= 0 {
                (gain, range_start) = (0, rank);
            }
            gain += group_gain - group.damage_cost;
            if gain - prior > best.gain {
                (best.gain, best.range) = (gain - prior, range_start..rank + end - index);
            }
        }
        if best.gain > -GAIN_TOLERANCE {
            self.entries.push(best);
        }
    }
}
