//! Decides when withheld lines are unambiguous, and selects the legacy encoding.

use super::evidence::{LineKind, Utf8Presence, append_legacy_parts, classify_line};
use super::lines::{is_separator, is_terminator, iter_lines};
use super::state::{Phase, Selection, SplitterState};
use super::utf8_ranges::{MAX_SCORED_COUNT, is_conclusive_utf8};
use crate::charset::{CharsetId, Family};
use crate::detect::{CERTAIN, DetectionResult, Encoding, RankedEncoding, get_character_table};
use crate::html::{EncodingSource, PageHints, ResolvedHints, SniffResult};
use crate::simd::scan::ascii_len;
use crate::simd::text::{HighByteSet, count_controls};

/// The confidence at which legacy text is unambiguous.
const MIN_CONFIDENCE: u32 = CERTAIN / 1000 * 999;
/// The odds at which well-formed UTF-8 is unambiguous.
const MIN_UTF8_ODDS: u64 = 99;
/// After this many lines of UTF-8, no well-formed line is ambiguous until there is legacy text.
pub const CONCLUSIVE_LINE_COUNT: u32 = 10;
/// With fewer non-ASCII bytes of evidence, a multi-byte or hinted encoding may still be replaced.
const MIN_FINAL_BYTE_COUNT: usize = 16;

/// At any of these limits, withheld lines are released in their most likely encoding.
const MAX_WITHHELD_LEN: u32 = 1_000_000;
/// No smaller, so that the lines at this limit are conclusive UTF-8 if the whole input is.
const MAX_WITHHELD_LINE_COUNT: u32 = MAX_SCORED_COUNT;
const MAX_EVIDENCE_BYTE_COUNT: u32 = 2048;

/// A control character in a prefix of this length suggests UTF-16 or UTF-32.
const CONTROL_PREFIX_LEN: usize = 256;

/// An input may have this many optional detections, and one more for each KiB. That keeps the time
/// linear with a small factor, even if every line needs one.
const BASE_DETECTION_BUDGET: u64 = 64;

/// What to do with the withheld lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Withhold,
    /// Output them: divided between UTF-8 and the selected encoding, or as UTF-8 if there is none.
    Release,
    /// Output all of them in the selected encoding.
    ReleaseAsSelected,
    /// Examine them again from the start, because the phase has changed.
    Restart,
}

/// Whether text in `charset` cannot be examined as lines of ASCII.
pub fn is_exclusive(charset: CharsetId) -> bool {
    let charset = charset.charset();
    !charset.is_ascii_compatible() && charset.family() != Family::Iso2022Jp
}

pub struct Policy<'a> {
    pub state: &'a mut SplitterState,
    pub hints: &'a PageHints<'a>,
}

impl<'a> Policy<'a> {
    pub fn get_utf8_presence(&self) -> Utf8Presence {
        match (self.hints.allows(Encoding::UTF_8), self.state.progress.has_utf8.is_set()) {
            (false, _) => Utf8Presence::Excluded,
            (true, false) => Utf8Presence::Unknown,
            (true, true) => Utf8Presence::Confirmed,
        }
    }

    /// Takes account of `line`, which is the end of `withheld`.
    pub fn examine_line(&mut self, withheld: &[u8], line: &[u8]) -> Action {
        let is_first = self.state.progress.offset.get() == 0 && withheld.len() == line.len();
        if self.state.progress.get_phase() == Phase::Start {
            if is_first && let Some(action) = self.examine_bom(line) {
                return action;
            }
            if self.suggests_exclusive(withheld) {
                self.state.progress.set_phase(Phase::MaybeExclusive);
                self.state.progress.withheld.next_detection = 0;
            }
        }
        let kind = match self.state.progress.get_phase() {
            Phase::MaybeExclusive => LineKind::Legacy { byte_count: line.len(), has_utf8: false },
            _ => classify_line(line, self.get_utf8_presence()),
        };
        self.count_line(kind);

        let counts = self.state.progress.withheld;
        if counts.len >= MAX_WITHHELD_LEN
            || counts.non_ascii_line_count >= MAX_WITHHELD_LINE_COUNT
            || counts.evidence_byte_count >= MAX_EVIDENCE_BYTE_COUNT
        {
            return self.force_decision(withheld);
        }
        match kind {
            LineKind::Legacy { .. } if self.is_detection_due() => self.detect(withheld, false),
            _ if counts.evidence_line_count > 0 => Action::Withhold,
            _ if self.state.progress.get_selection().is_some() => Action::Release,
            // This may be the first byte of UTF-16LE.
            _ if is_first && is_terminator(line[0]) => Action::Withhold,
            _ => self.examine_well_formed(withheld, kind),
        }
    }

    /// Decides on `withheld` with no more evidence. The result is not `Withhold`.
    pub fn force_decision(&mut self, withheld: &[u8]) -> Action {
        let progress = &mut self.state.progress;
        if progress.withheld.evidence_line_count > 0 {
            return self.detect(withheld, true);
        }
        // Well-formed input that has any confirmed UTF-8 is UTF-8.
        if progress.has_utf8.is_set() || progress.withheld.non_ascii_line_count == 0 {
            return Action::Release;
        }
        if is_conclusive_utf8(withheld) {
            self.confirm_utf8(CONCLUSIVE_LINE_COUNT, CERTAIN);
            return Action::Release;
        }
        let (ranking, hints) = self.rank_ambiguous_lines(withheld);
        let best = get_best_line_encoding(&ranking);
        if best.encoding == Encoding::UTF_8 {
            self.confirm_utf8(CONCLUSIVE_LINE_COUNT, best.confidence);
            return Action::Release;
        }
        self.select(best, hints.get_source(best));
        Action::ReleaseAsSelected
    }

    /// Returns the best encoding of the input so far.
    pub fn get_result(&self) -> SniffResult {
        let progress = &self.state.progress;
        let (encoding, source, confidence) = match progress.get_selection() {
            Some(Selection { encoding, source, confidence, .. }) => (encoding, source, confidence),
            None if progress.has_bom.is_set() => (Encoding::UTF_8, EncodingSource::Bom, CERTAIN),
            None => {
                let hints = self.resolve_hints(0);
                if progress.has_utf8.is_set() {
                    (Encoding::UTF_8, hints.find_source(Encoding::UTF_8), progress.utf8_confidence)
                } else {
                    // Every hint agrees with ASCII, so the one of highest precedence names it.
                    return rank_bytes(
                        &[],
                        &hints.filter(|encoding| !is_exclusive(encoding.charset)),
                    );
                }
            }
        };
        let mut result = SniffResult::certain(encoding, source);
        result.ranking.best.confidence = confidence;
        result
    }

    /// Returns the hints with the declarations in the output so far and the next `withheld_len`
    /// bytes. Later bytes must not count, since whether they have arrived depends on the chunking.
    pub fn resolve_hints(&self, withheld_len: usize) -> ResolvedHints<'a> {
        let head = self.state.head.as_slice();
        let examined_len = self.state.progress.offset.get() + withheld_len as u64;
        self.hints.resolve(&head[..examined_len.min(head.len() as u64) as usize])
    }

    /// Returns the hints for ranking text that is not UTF-8. A declaration of UTF-8 says nothing
    /// about that text if other lines already account for it.
    pub fn resolve_legacy_hints(&self, withheld_len: usize) -> ResolvedHints<'a> {
        let has_utf8 = self.state.progress.has_utf8.is_set();
        let is_explained = |encoding| has_utf8 && encoding == Encoding::UTF_8;
        self.resolve_hints(withheld_len)
            .filter(|encoding| !is_exclusive(encoding.charset) && !is_explained(encoding))
    }

    pub fn confirm_utf8(&mut self, line_count: u32, confidence: u32) {
        let progress = &mut self.state.progress;
        progress.has_utf8.set_if(true);
        progress.utf8_line_count = progress.utf8_line_count.saturating_add(line_count);
        progress.utf8_confidence = progress.utf8_confidence.max(confidence);
    }

    /// Whether the hints or `prefix`, the start of the input, point to an exclusive encoding.
    pub fn suggests_exclusive(&self, prefix: &[u8]) -> bool {
        count_controls(&prefix[..prefix.len().min(CONTROL_PREFIX_LEN)]) > 0
            || self
                .hints
                .resolve(&[])
                .iter_encodings()
                .any(|encoding| is_exclusive(encoding.charset))
    }

    fn examine_bom(&mut self, line: &[u8]) -> Option<Action> {
        let encoding = self.hints.match_bom(line)?;
        self.state.progress.has_bom.set_if(true);
        if encoding == Encoding::UTF_8 {
            self.confirm_utf8(CONCLUSIVE_LINE_COUNT, CERTAIN);
            self.state.progress.set_phase(Phase::Lines);
            return None;
        }
        self.select(DetectionResult::certain(encoding, None).best, EncodingSource::Bom);
        self.state.progress.set_phase(Phase::Exclusive);
        Some(Action::ReleaseAsSelected)
    }

    fn count_line(&mut self, kind: LineKind) {
        if matches!(kind, LineKind::Utf8 | LineKind::Legacy { has_utf8: true, .. }) {
            self.confirm_utf8(u32::from(kind == LineKind::Utf8), CERTAIN);
        }
        let withheld = &mut self.state.progress.withheld;
        withheld.non_ascii_line_count += u32::from(kind != LineKind::Ascii);
        if let LineKind::Legacy { byte_count, .. } = kind {
            withheld.evidence_line_count += 1;
            withheld.evidence_byte_count += byte_count as u32;
        }
    }

    fn is_detection_due(&self) -> bool {
        let progress = &self.state.progress;
        let examined_len = progress.offset.get() + u64::from(progress.withheld.len);
        progress.withheld.evidence_line_count >= progress.withheld.next_detection
            && u64::from(progress.detection_count) < BASE_DETECTION_BUDGET + examined_len / 1024
    }

    /// Decides on lines that are all well-formed UTF-8, in an input with no legacy text so far.
    fn examine_well_formed(&mut self, withheld: &[u8], kind: LineKind) -> Action {
        let is_ranked = kind == LineKind::Ambiguous
            && self.state.progress.utf8_line_count < CONCLUSIVE_LINE_COUNT;
        let mut confidence = 0;
        if is_ranked {
            let (ranking, _) = self.rank_ambiguous_lines(withheld);
            let utf8 = iter_ranking(&ranking).find(|ranked| ranked.encoding == Encoding::UTF_8);
            confidence = utf8.map_or(0, |ranked| ranked.confidence);
            // Each earlier line of UTF-8 multiplies the odds by four.
            let (odds_for, odds_against) =
                (u64::from(confidence.max(1)), u64::from(CERTAIN - confidence));
            self.state.progress.withheld.required_utf8_line_count = (0..CONCLUSIVE_LINE_COUNT)
                .find(|count| odds_for << (2 * count) >= MIN_UTF8_ODDS * odds_against)
                .unwrap_or(CONCLUSIVE_LINE_COUNT);
        }
        let progress = &self.state.progress;
        if progress.utf8_line_count < progress.withheld.required_utf8_line_count {
            return Action::Withhold;
        }
        if is_ranked {
            self.confirm_utf8(1, confidence);
        }
        Action::Release
    }

    /// Returns the ranking of the ambiguous lines of `withheld`, and the hints that it refers to.
    fn rank_ambiguous_lines(&self, withheld: &[u8]) -> (DetectionResult, ResolvedHints<'a>) {
        let presence = self.get_utf8_presence();
        let lines = iter_lines(withheld)
            .filter(|line| classify_line(line, presence) == LineKind::Ambiguous);
        let hints =
            self.resolve_hints(withheld.len()).filter(|encoding| !is_exclusive(encoding.charset));
        (rank_bytes(&lines.collect::<Vec<_>>().concat(), &hints).ranking, hints)
    }

    fn detect(&mut self, withheld: &[u8], is_forced: bool) -> Action {
        let progress = &mut self.state.progress;
        progress.detection_count = progress.detection_count.saturating_add(1);
        // Geometric steps keep the work on ambiguous input linear.
        progress.withheld.next_detection = progress.withheld.evidence_line_count * 2;
        match progress.get_phase() {
            Phase::MaybeExclusive => self.detect_exclusive(withheld, is_forced),
            _ => self.detect_legacy(withheld, is_forced),
        }
    }

    /// `withheld` is the start of the input.
    fn detect_exclusive(&mut self, withheld: &[u8], is_forced: bool) -> Action {
        // A line ends inside a code unit of UTF-16LE or UTF-32LE.
        let len =
            if is_forced || withheld.len() < 4 { withheld.len() } else { withheld.len() & !3 };
        let SniffResult { source, ranking } =
            rank_bytes(&withheld[..len], &self.resolve_hints(len));
        let is_conclusive = |confidence| is_forced || len >= 4 && confidence >= MIN_CONFIDENCE;
        if is_exclusive(ranking.best.encoding.charset) {
            if !is_conclusive(ranking.best.confidence) {
                return Action::Withhold;
            }
            self.select(ranking.best, source);
            self.state.progress.set_phase(Phase::Exclusive);
            return Action::ReleaseAsSelected;
        }
        let exclusive =
            iter_ranking(&ranking).filter(|ranked| is_exclusive(ranked.encoding.charset));
        if !is_conclusive(CERTAIN - exclusive.map(|ranked| ranked.confidence).sum::<u32>()) {
            return Action::Withhold;
        }
        self.state.progress.set_phase(Phase::Lines);
        Action::Restart
    }

    fn detect_legacy(&mut self, withheld: &[u8], is_forced: bool) -> Action {
        let presence = self.get_utf8_presence();
        let mut evidence = self.state.history.as_slice().to_vec();
        let history_len = evidence.len();
        for line in iter_lines(withheld) {
            if let LineKind::Legacy { .. } = classify_line(line, presence) {
                append_legacy_parts(line, presence, &mut evidence);
            }
        }
        let hints = self.resolve_legacy_hints(withheld.len());
        let ranking = rank_bytes(&evidence, &hints).ranking;
        if is_exclusive(ranking.best.encoding.charset)
            && self.state.progress.get_phase() == Phase::Start
        {
            self.state.progress.set_phase(Phase::MaybeExclusive);
            return self.detect_exclusive(withheld, is_forced);
        }
        let best = get_best_line_encoding(&ranking);
        let is_conclusive = best.confidence >= MIN_CONFIDENCE
            || self.state.progress.withheld.evidence_byte_count >= MAX_EVIDENCE_BYTE_COUNT;
        if !is_conclusive && !is_forced {
            return Action::Withhold;
        }
        // Escape sequences that are not ISO-2022-JP are ASCII, and say nothing about other lines.
        if evidence.is_ascii() && best.encoding.charset.charset().is_ascii_compatible() {
            return Action::Release;
        }
        // The evidence is damaged UTF-8.
        if best.encoding == Encoding::UTF_8 {
            self.confirm_utf8(1, best.confidence);
            return Action::Release;
        }
        self.select(best, hints.get_source(best));
        if is_conclusive {
            settle_bytes(&mut self.state.progress.settled_bytes, &ranking, best, &evidence);
        }
        self.append_history(&evidence[history_len..]);
        Action::Release
    }

    fn select(&mut self, ranked: RankedEncoding, source: EncodingSource) {
        let progress = &mut self.state.progress;
        let RankedEncoding { encoding, confidence, .. } = ranked;
        if progress.get_selection().is_some_and(|previous| !previous.encoding.reads_like(encoding))
        {
            progress.settled_bytes = HighByteSet::default();
        }
        progress.set_selection(Selection {
            encoding,
            charset: encoding.charset,
            source,
            confidence,
        });
    }

    /// Keeps whole words of `evidence`, from shortly before its first non-ASCII byte.
    fn append_history(&mut self, evidence: &[u8]) {
        const CONTEXT_LEN: usize = 16;
        let excerpt = &evidence[ascii_len(evidence).saturating_sub(CONTEXT_LEN)..];
        let excerpt = &excerpt[..excerpt.len().min(self.state.history.get_spare_len())];
        if let Some(last) = excerpt.iter().rposition(|&byte| is_separator(byte)) {
            self.state.history.extend(&excerpt[..=last]);
        }
    }
}

pub fn rank_bytes(mut bytes: &[u8], hints: &ResolvedHints) -> SniffResult {
    let len = bytes.len();
    SniffResult::rank(&mut bytes, len, hints)
}

fn iter_ranking(ranking: &DetectionResult) -> impl Iterator<Item = RankedEncoding> {
    [ranking.best].into_iter().chain(ranking.alternatives.iter().copied())
}

/// Returns the best encoding that is not exclusive, or else UTF-8 with no confidence.
fn get_best_line_encoding(ranking: &DetectionResult) -> RankedEncoding {
    let fallback = RankedEncoding { encoding: Encoding::UTF_8, confidence: 0, hint_index: None };
    iter_ranking(ranking).find(|ranked| !is_exclusive(ranked.encoding.charset)).unwrap_or(fallback)
}

/// Adds the bytes that need no further detection, now that the text of `evidence` is known to be that
/// of `best`. Single-byte encodings that agree on the evidence may still differ on a later line.
fn settle_bytes(
    settled: &mut HighByteSet,
    ranking: &DetectionResult,
    best: RankedEncoding,
    evidence: &[u8],
) {
    let RankedEncoding { encoding, hint_index, .. } = best;
    let is_sufficient =
        evidence.iter().filter(|byte| !byte.is_ascii()).nth(MIN_FINAL_BYTE_COUNT - 1).is_some();
    if encoding.charset.charset().family() != Family::SingleByte {
        if is_sufficient {
            *settled = HighByteSet::ALL;
        }
        return;
    }
    settled.extend(evidence);
    // On so few bytes, even a wrong label prunes its rivals.
    if hint_index.is_some() && !is_sufficient {
        return;
    }
    let table = get_character_table(encoding.charset);
    let mut differences = [0; 128];
    for rival in ranking.plausible_encodings.iter().filter(|&rival| rival != encoding) {
        if rival.charset.charset().family() != Family::SingleByte {
            return;
        }
        let pairs = table[0x80..].iter().zip(&get_character_table(rival.charset)[0x80..]);
        differences.iter_mut().zip(pairs).for_each(|(bits, (own, other))| *bits |= own ^ other);
    }
    let undisputed = (0x80..=0xFF).zip(differences).filter(|&(_, bits)| bits == 0);
    undisputed.for_each(|(byte, _)| settled.insert(byte));
}
