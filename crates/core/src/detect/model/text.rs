//! The cost of decoded text: the minimum over the prose, name and symbol components.
//!
//! Prose is a letter bigram model for alphabets, and a unigram model with a bonus for common
//! bigrams for CJK. Each run of CJK characters may be a name instead, and the whole text symbols.

use super::cjk::{self, CjkLanes, Position};
use super::classes::{Class, Classes, Kind, MALFORMED, UNKNOWN_SCRIPT_LETTER, is_same_script};
use super::generated::ALPHABETS;
use super::languages::{LANE_COUNT, Lanes, LanguageCosts, get_min};
use super::punctuation::{Neighbor, ORNAMENT, ROLES};
use super::symbols::SymbolCosts;
use super::tables::{SAME_LETTER, Script, decode_value};
use super::{Cost, NAT, Weight};

/// Stands for the character before the first.
const START: u32 = u32::MAX;
const ASCII_WORD_END: Cost = 7;
/// The maximum for an ASCII character that repeats the previous one, and a digit after a digit.
const REPEATED_ASCII: Cost = NAT;
const NEXT_DIGIT: Cost = 2 * NAT;
/// The lanes hold the costs of this many characters without overflow.
const NORMALIZATION_PERIOD: u8 = 128;

/// The case pattern of the current word so far.
#[derive(Clone, Copy)]
enum Case {
    Empty,
    Lower,
    Title,
    Upper,
}

impl Case {
    /// Returns the cost of the next letter's case, and the pattern after it.
    #[inline(always)]
    fn advance(self, is_upper_case: bool) -> (Cost, Self) {
        match (self, is_upper_case) {
            (Self::Empty | Self::Title, false) => (1, Self::Lower),
            (Self::Empty, true) => (Weight::UpperCaseStart.get(), Self::Title),
            (Self::Lower, false) | (Self::Upper, true) => (0, self),
            (Self::Lower, true) => (Weight::UpperAfterLowerCase.get(), Self::Title),
            (Self::Title, true) => (Weight::UpperCaseWord.get(), Self::Upper),
            (Self::Upper, false) => (Weight::LowerAfterUpperCase.get(), Self::Lower),
        }
    }
}

/// Accumulates the cost of decoded text in each language, in constant time for each character.
#[derive(Clone)]
pub struct TextScorer {
    classes: &'static Classes,
    symbol_costs: &'static SymbolCosts,
    /// The cost as prose in a language that has none of the letters.
    base: Cost,
    /// What each language adds to `base`, which is negative for its own letters.
    deltas: Lanes,
    /// How much less the current CJK run costs as a name than as prose.
    name_savings: CjkLanes,
    /// The cost in the symbol component.
    symbol_cost: Cost,
    previous: Class,
    previous_character: u32,
    previous_unknown_character: u32,
    case: Case,
    previous_starts_word: bool,
    previous_is_repeat: bool,
    /// Whether the last punctuation character followed a letter.
    punctuation_follows_letter: bool,
    count_since_normalization: u8,
}

/// Returns the cost of `text`, which has at most 128 characters, in each language.
pub fn score_text(text: &[u32]) -> Lanes {
    let mut scorer = TextScorer::new();
    text.iter().for_each(|&character| scorer.add(character));
    scorer.end_text();
    scorer.deltas.map(|delta| delta + scorer.base as i16)
}

impl Default for TextScorer {
    fn default() -> Self {
        Self::new()
    }
}

impl TextScorer {
    /// Starts a text, possibly inside a word.
    #[inline]
    pub fn new() -> Self {
        Self {
            classes: Classes::get(),
            symbol_costs: SymbolCosts::get(),
            base: 0,
            deltas: [0; LANE_COUNT],
            name_savings: [0; 4],
            symbol_cost: Weight::SymbolComponent.get(),
            previous: Class::SEPARATOR,
            previous_character: START,
            previous_unknown_character: START,
            case: Case::Empty,
            previous_starts_word: false,
            previous_is_repeat: false,
            punctuation_follows_letter: false,
            count_since_normalization: 0,
        }
    }

    /// Appends `character`.
    #[inline]
    pub fn push(&mut self, character: char) {
        self.push_code_point(character.into());
    }

    /// Appends a malformed byte sequence.
    pub fn push_malformed(&mut self) {
        self.push_code_point(MALFORMED);
    }

    /// Returns the cost of the text so far, as if it ended here. More may be pushed afterwards.
    pub fn finish(&self) -> LanguageCosts {
        let mut scorer = self.clone();
        scorer.end_text();
        LanguageCosts::from_lanes(scorer.base, scorer.deltas)
    }

    /// Returns the cost as prose or names of the characters pushed since the last call, without
    /// that of ending the text, and keeps their context.
    pub fn take_costs(&mut self) -> LanguageCosts {
        self.symbol_cost = Weight::SymbolComponent.get();
        let deltas = std::mem::replace(&mut self.deltas, [0; LANE_COUNT]);
        LanguageCosts::from_lanes(std::mem::take(&mut self.base), deltas)
    }

    fn push_code_point(&mut self, character: u32) {
        const MAX_DELTA: i16 = 1000 * NAT as i16;
        const MAX_TOTAL: Cost = Cost::MAX / 2;
        self.add(character);
        self.count_since_normalization += 1;
        if self.count_since_normalization == NORMALIZATION_PERIOD {
            let min = get_min(&self.deltas);
            self.deltas = self.deltas.map(|delta| (delta - min).min(MAX_DELTA));
            self.base = (self.base + Cost::from(min)).min(MAX_TOTAL);
            self.name_savings = self.name_savings.map(|each| each.clamp(-MAX_DELTA, MAX_DELTA));
            self.symbol_cost = self.symbol_cost.min(MAX_TOTAL);
            self.count_since_normalization = 0;
        }
    }

    #[inline(always)]
    fn end_text(&mut self) {
        match self.previous.kind {
            Kind::Letter => self.end_word(Weight::TruncatedEnd.get()),
            Kind::Punctuation => self.end_run(Neighbor::Separator),
            _ => {}
        }
        let symbol_delta = (self.symbol_cost - self.base).clamp(i16::MIN.into(), i16::MAX.into());
        self.deltas = self.deltas.map(|delta| delta.min(symbol_delta as i16));
    }

    #[inline(always)]
    fn add(&mut self, character: u32) {
        let class = self.classes.classify(character);
        let is_repeat = character == self.previous_character;
        let cost = Cost::from(class.cost);
        match class.kind {
            Kind::Separator | Kind::Digit | Kind::Terminator => {
                self.end_run(to_neighbor(class));
                self.base += match (self.previous.kind, class.kind) {
                    _ if is_repeat => cost.min(REPEATED_ASCII),
                    (Kind::Digit, Kind::Digit) => NEXT_DIGIT,
                    _ => cost,
                };
            }
            Kind::AsciiLetter => self.add_ascii_letter(character, class),
            Kind::Letter => self.add_letter(class, is_repeat),
            Kind::Cjk => self.add_cjk(character, is_repeat),
            Kind::Punctuation if is_repeat => {
                self.base += Cost::from(ROLES[class.group()].repeated);
            }
            Kind::Punctuation => self.add_punctuation(character, class),
            Kind::UnknownScript => {
                let continues_script = is_same_script(character, self.previous_unknown_character);
                if !continues_script || self.previous.kind != Kind::UnknownScript {
                    self.end_run(Neighbor::Separator);
                }
                self.base += if continues_script { UNKNOWN_SCRIPT_LETTER } else { cost };
                self.previous_unknown_character = character;
            }
            Kind::Invalid => {
                self.end_run(Neighbor::Separator);
                self.base += cost;
            }
        }
        self.symbol_cost += self.symbol_costs.get_cost(character);
        (self.previous, self.previous_character) = (class, character);
        self.previous_is_repeat = is_repeat;
    }

    #[inline(always)]
    fn add_punctuation(&mut self, character: u32, class: Class) {
        self.end_run(Neighbor::Punctuation);
        let neighbor = to_neighbor(self.previous);
        self.punctuation_follows_letter = neighbor == Neighbor::Letter;
        // The ornaments of one drawing come from one Unicode block.
        let continues_drawing =
            class.group() == ORNAMENT && character >> 7 == self.previous_character >> 7;
        self.base += Cost::from(class.cost);
        self.base += match continues_drawing {
            true => -2 * NAT,
            false => ROLES[class.group()].before[neighbor as usize].into(),
        };
    }

    /// `character` may also be a Latin letter that no language of the model has.
    #[inline(always)]
    fn add_ascii_letter(&mut self, character: u32, class: Class) {
        match self.previous.kind {
            Kind::Letter if self.previous.group() == class.group() && character < 0x80 => {
                let column = ALPHABETS[class.group()].successor_column(class.index.into());
                self.add_column(self.previous, column, 0, Cost::MAX);
            }
            Kind::AsciiLetter | Kind::Letter if self.previous.group() == class.group() => {
                self.base += Cost::from(class.cost);
            }
            _ => {
                self.start_word();
                self.base += Cost::from(class.cost);
            }
        }
        self.add_case(class);
    }

    #[inline(always)]
    fn add_letter(&mut self, class: Class, is_repeat: bool) {
        let alphabet = &ALPHABETS[class.group()];
        let is_latin = alphabet.script == Script::Latin;
        let context = match self.previous.kind {
            Kind::AsciiLetter if is_latin => self.previous.index.into(),
            Kind::Letter if is_latin && is_repeat => SAME_LETTER,
            Kind::Letter if self.previous.group() == class.group() => {
                alphabet.letters[usize::from(self.previous.index)].context.into()
            }
            _ => 0,
        };
        self.previous_starts_word = context == 0;
        let mut max_cost = Cost::MAX;
        if self.previous_starts_word {
            self.start_word();
            match alphabet.script {
                Script::Kana => self.base += Weight::HalfwidthWord.get(),
                Script::Greek => {
                    let delta = Weight::GreekWordInCjk.get() - Weight::ForeignWord.get();
                    self.add_to_cjk_lanes([delta as i16; 4]);
                }
                _ => {}
            }
            let surcharge = match self.previous_character {
                START => Weight::TruncatedStart.get(),
                _ => Weight::AbbreviatedWord.get(),
            };
            max_cost = Cost::from(class.cost) + surcharge;
        }
        let foreign_surcharge = match (is_latin, self.previous_starts_word) {
            (true, _) => Weight::ForeignAccent.get(),
            (false, true) => Weight::ForeignWord.get(),
            (false, false) => Weight::ForeignLetter.get(),
        };
        self.add_column(class, alphabet.context_column(context), foreign_surcharge, max_cost);
        if matches!(alphabet.script, Script::Latin | Script::Cyrillic | Script::Greek) {
            self.add_case(class);
        }
    }

    #[inline(always)]
    fn add_cjk(&mut self, character: u32, is_repeat: bool) {
        let starts_run = self.previous.kind != Kind::Cjk;
        let position = if starts_run { Position::NameStart } else { Position::NameRest };
        let mut in_prose = cjk::get_costs(character, Position::Prose);
        let mut in_name = cjk::get_costs(character, position);
        let mut foreign_surcharge = Weight::ForeignLetter.get();
        if starts_run {
            self.end_run(Neighbor::Cjk);
            self.base += Weight::CjkRunStart.get();
            if matches!(self.previous.kind, Kind::AsciiLetter | Kind::Letter) {
                self.base += Weight::CjkAfterLetter.get();
            }
            foreign_surcharge += Weight::ForeignWord.get();
            self.name_savings = [-Weight::NameComponent.get() as i16; 4];
        } else {
            let is_common = cjk::is_common_bigram(self.previous_character, character);
            let max_cost = match (is_repeat, self.previous_is_repeat) {
                (false, _) => i16::MAX,
                (true, false) => Weight::RepeatedCharacter.get() as i16,
                (true, true) => NAT as i16,
            };
            let add_context = |costs: CjkLanes, other_bigram: Weight| {
                let (shift, weight) =
                    if is_common { (1, Weight::CommonBigram) } else { (0, other_bigram) };
                costs.map(|cost| ((cost >> shift) + weight.get() as i16).min(max_cost))
            };
            in_prose = add_context(in_prose, Weight::OtherBigramInProse);
            in_name = add_context(in_name, Weight::OtherBigramInName);
        }
        let foreign_cost = cjk::get_min_cost(in_prose) + foreign_surcharge;
        self.base += foreign_cost;
        // The lanes always hold the cheaper of the prose and name components for the run so far.
        let costs = std::array::from_fn(|lane| {
            let saving = &mut self.name_savings[lane];
            let applied_saving = if starts_run { 0 } else { (*saving).max(0) };
            *saving += in_prose[lane] - in_name[lane];
            in_prose[lane] - foreign_cost as i16 + applied_saving - (*saving).max(0)
        });
        self.add_to_cjk_lanes(costs);
    }

    #[inline(always)]
    fn add_to_cjk_lanes(&mut self, costs: CjkLanes) {
        let lanes = self.deltas[cjk::FIRST_LANE..].iter_mut().zip(costs);
        lanes.for_each(|(delta, cost)| *delta += cost);
    }

    #[inline(always)]
    fn add_case(&mut self, class: Class) {
        let cost;
        (cost, self.case) = self.case.advance(class.is_upper_case());
        self.base += cost;
    }

    #[inline(always)]
    fn start_word(&mut self) {
        self.end_run(Neighbor::Letter);
        self.case = Case::Empty;
        self.base += match self.previous.kind {
            Kind::AsciiLetter | Kind::Letter | Kind::UnknownScript => Weight::MixedScriptWord.get(),
            Kind::Cjk => Weight::LetterAfterCjk.get(),
            Kind::Digit => Weight::LetterAfterDigit.get(),
            Kind::Punctuation if self.punctuation_follows_letter => {
                ROLES[self.previous.group()].in_word.into()
            }
            _ => 0,
        };
    }

    /// Adds the cost of ending the run of the previous character's kind, before `next`.
    #[inline(always)]
    fn end_run(&mut self, next: Neighbor) {
        match self.previous.kind {
            Kind::Letter => self.end_word(Weight::AbbreviatedWord.get() - NAT),
            Kind::AsciiLetter | Kind::UnknownScript => self.base += ASCII_WORD_END,
            Kind::Cjk => {
                self.base += match (self.previous_character, next) {
                    (_, Neighbor::Punctuation) => 0,
                    // Korean has spaces between words.
                    (0xAC00..=0xD7A3, Neighbor::Separator) => Weight::CjkRunEnd.get() / 2,
                    _ => Weight::CjkRunEnd.get(),
                };
            }
            Kind::Punctuation => {
                self.base += Cost::from(ROLES[self.previous.group()].after[next as usize]);
            }
            _ if matches!(next, Neighbor::Letter | Neighbor::Cjk) => self.base += 1,
            _ => self.base += 3,
        }
    }

    #[inline(always)]
    fn end_word(&mut self, max_cost: Cost) {
        let column = ALPHABETS[self.previous.group()].word_end_column(self.previous_starts_word);
        self.add_column(self.previous, column, 0, max_cost);
    }

    /// Adds `column` of the rows of `letter`, limited to `max_cost`. A language without a row gets
    /// the pooled cost and `foreign_surcharge`.
    #[inline(always)]
    fn add_column(
        &mut self,
        letter: Class,
        column: usize,
        foreign_surcharge: Cost,
        max_cost: Cost,
    ) {
        let alphabet = &ALPHABETS[letter.group()];
        let row_len = alphabet.row_len();
        let (pooled, mut rows) = alphabet.letters[usize::from(letter.index)].rows.split_at(row_len);
        let pooled_cost = decode_value(pooled[column]).min(max_cost.saturating_add(NAT));
        let foreign_cost = pooled_cost + foreign_surcharge;
        self.base += foreign_cost;
        while let Some((row, rest)) = rows.split_at_checked(row_len) {
            let cost = decode_value(row[column]).min(max_cost);
            self.deltas[decode_value(row[0]) as usize % LANE_COUNT] += (cost - foreign_cost) as i16;
            rows = rest;
        }
    }
}

#[inline(always)]
fn to_neighbor(class: Class) -> Neighbor {
    match class.kind {
        Kind::Separator | Kind::Invalid => Neighbor::Separator,
        Kind::Digit => Neighbor::Digit,
        Kind::Terminator => Neighbor::Terminator,
        Kind::AsciiLetter | Kind::Letter | Kind::UnknownScript => Neighbor::Letter,
        Kind::Punctuation => Neighbor::Punctuation,
        Kind::Cjk => Neighbor::Cjk,
    }
}
