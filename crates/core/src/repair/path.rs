//! Chooses a reading for each span of a window by the Viterbi algorithm. Entering a reading costs
//! its prior, so that one accidental sequence is not evidence enough, while a span next to other
//! mojibake of its kind needs no evidence of its own.

use super::hypothesis::{Hypothesis, Span, SpanKind};
use crate::detect::{Cost, NAT};

/// The cost of a switch between two spans of a reading, where nothing marks a boundary: neither text
/// that it cannot decode, nor a line feed in a window that has such text.
const UNMARKED_SWITCH_COST: Cost = 8 * NAT;
/// The cost of a code unit that cannot be decoded, inside a reading.
const UNDECODED_COST: Cost = 2 * NAT;
/// A repair is applied only if it is this much likelier than any other repair of the same span.
const AMBIGUITY_MARGIN: Cost = 3 * NAT;
/// The margin for a few characters, which are often a name, on which the model is less reliable.
const SHORT_AMBIGUITY_MARGIN: Cost = 5 * NAT;
const MAX_SHORT_EDIT_COUNT: usize = 4;

/// A state of the search.
pub struct State {
    pub reading_index: usize,
    pub hypothesis: Hypothesis,
    pub prior: Cost,
    pub is_utf8: bool,
    /// The cost of a change between this reading and text that it cannot decode, in either direction.
    pub switch_cost: Cost,
    /// Whether the reading is in effect at the window's start.
    pub is_current: bool,
}

/// A span on a path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Step {
    pub state_index: usize,
    pub span_index: usize,
    /// Whether this pass replaces the span.
    pub is_applied: bool,
}

impl Step {
    pub fn get_span(self, states: &[State]) -> &Span {
        &states[self.state_index].hypothesis.spans[self.span_index]
    }

    fn get_output(self, states: &[State]) -> &[u16] {
        states[self.state_index].hypothesis.get_output(self.get_span(states))
    }
}

/// The total gain of a path, and the index of its last node.
type Score = (Cost, Option<usize>);

/// Returns the spans of the best path, in order.
pub fn find_path(states: &[State]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (state_index, state) in states.iter().enumerate() {
        steps.extend(state.hypothesis.spans.iter().enumerate().map(|(span_index, span)| Step {
            state_index,
            span_index,
            is_applied: span.kind != SpanKind::Good,
        }));
    }
    steps.sort_by_key(|step| step.get_span(states).range.start);
    let (gain, mut path) = find_best_path(states, &steps);

    for state_index in 0..states.len() {
        if states.len() == 1 || path.iter().all(|step| step.state_index != state_index) {
            continue;
        }
        // A rare code page differs from a common one in a few letters, which is no reason for doubt.
        let is_variant = |step: &Step| {
            let (state, other) = (&states[state_index], &states[step.state_index]);
            state.is_utf8 && other.is_utf8 && other.prior >= state.prior + AMBIGUITY_MARGIN
        };
        let others: Vec<_> = steps
            .iter()
            .copied()
            .filter(|step| step.state_index != state_index && !is_variant(step))
            .collect();
        let (rival_gain, rival_path) = find_best_path(states, &others);
        let is_short = states[state_index].hypothesis.edits.len() <= MAX_SHORT_EDIT_COUNT;
        if rival_gain > gain - if is_short { SHORT_AMBIGUITY_MARGIN } else { AMBIGUITY_MARGIN } {
            for step in path.iter_mut().filter(|step| step.state_index == state_index) {
                step.is_applied &= !rival_path.iter().any(|&rival| conflicts(states, *step, rival));
            }
        }
    }
    keep_best_state(states, &mut path);
    path
}

/// Applies only the repairs of the current state and of the one that gains most. Next to mojibake,
/// good text looks less likely than it is, so the others wait for the next pass.
fn keep_best_state(states: &[State], path: &mut [Step]) {
    let mut gains = vec![None; states.len()];
    for step in path.iter_mut() {
        let span = step.get_span(states);
        step.is_applied &= span.kind == SpanKind::Repair;
        if step.is_applied {
            *gains[step.state_index].get_or_insert(0) += span.gain;
        }
    }
    let best_index = (0..states.len()).max_by_key(|&index| gains[index]);
    for step in path {
        step.is_applied &=
            Some(step.state_index) == best_index || states[step.state_index].is_current;
    }
}

/// Whether two steps repair overlapping text differently.
fn conflicts(states: &[State], step: Step, rival: Step) -> bool {
    let (range, rival_range) = (&step.get_span(states).range, &rival.get_span(states).range);
    rival.is_applied
        && range.start < rival_range.end
        && rival_range.start < range.end
        && step.get_output(states) != rival.get_output(states)
}

/// `steps` is sorted by the start of the span. Returns the best path and its gain.
fn find_best_path(states: &[State], steps: &[Step]) -> (Cost, Vec<Step>) {
    let mut predecessors = Vec::with_capacity(steps.len());
    // The best path that ends in each state, and the best that has left every state.
    let mut inside: Vec<Option<Score>> =
        states.iter().map(|state| state.is_current.then_some((0, None))).collect();
    let mut outside: Score = (0, None);
    // Paths that leave a state at an index that the search has not reached.
    let mut pending_exits: Vec<(usize, Score)> = Vec::new();

    for (node_index, step) in steps.iter().enumerate() {
        let (state, span) = (&states[step.state_index], step.get_span(states));
        pending_exits.retain(|&(end, score)| {
            if end <= span.range.start && score.0 > outside.0 {
                outside = score;
            }
            end > span.range.start
        });
        let entry_cost = state.prior + state.get_switch_cost(step.span_index);
        let mut best = (outside.0 - entry_cost, outside.1);
        if let Some((gain, node)) = inside[step.state_index] {
            let gain = gain - UNDECODED_COST * span.undecoded_count as Cost;
            if gain >= best.0 {
                best = (gain, node);
            }
        }
        predecessors.push(best.1);
        let gain = best.0 + span.gain;
        inside[step.state_index] = Some((gain, Some(node_index)));
        let exit_cost = state.get_switch_cost(step.span_index + 1);
        pending_exits.push((span.range.end, (gain - exit_cost, Some(node_index))));
    }

    let exits = pending_exits.into_iter().map(|(_, score)| score);
    let (gain, last) =
        exits.fold(outside, |best, score| if score.0 > best.0 { score } else { best });
    let nodes = std::iter::successors(last, |&node| predecessors[node]);
    let mut path: Vec<_> = nodes.map(|node| steps[node]).collect();
    path.reverse();
    (gain, path)
}

impl State {
    /// Returns the cost of entering or leaving the reading before the span at `span_index`, or after
    /// the last span if that is their count.
    fn get_switch_cost(&self, span_index: usize) -> Cost {
        let Hypothesis { spans, trailing_undecoded_count, is_mixed, .. } = &self.hypothesis;
        match spans.get(span_index) {
            None if *trailing_undecoded_count == 0 => 0,
            Some(span) if span.undecoded_count == 0 && span_index == 0 => 0,
            Some(span) if span.undecoded_count == 0 && !(*is_mixed && span.follows_line_feed) => {
                UNMARKED_SWITCH_COST
            }
            _ => self.switch_cost,
        }
    }

    /// Whether the reading explains all of the window after the span at `span_index`.
    pub fn extends_to_end(&self, span_index: usize) -> bool {
        span_index + 1 == self.hypothesis.spans.len()
            && self.hypothesis.trailing_undecoded_count == 0
    }
}
