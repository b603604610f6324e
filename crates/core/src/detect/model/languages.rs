//! Sets of the model's languages, and vectors with a cost for each.

use super::tables::decode_value;
use super::{Cost, NAT, generated};
use generated::LANGUAGES;

pub const LANE_COUNT: usize = LANGUAGES.len().next_multiple_of(16);

/// A cost for each language. The lanes after the last stand for languages that the model lacks.
pub type Lanes = [i16; LANE_COUNT];

/// The prior cost of each language.
pub const LANGUAGE_PRIORS: Lanes = {
    const UNKNOWN_LANGUAGE: i16 = 6 * NAT as i16;
    let (mut costs, mut lane) = ([UNKNOWN_LANGUAGE; LANE_COUNT], 0);
    while lane < LANGUAGES.len() {
        costs[lane] = decode_value(generated::LANGUAGE_PRIORS[lane]) as i16;
        lane += 1;
    }
    costs
};

#[inline(always)]
pub fn get_min(costs: &Lanes) -> i16 {
    costs.iter().copied().fold(i16::MAX, i16::min)
}

/// Panics if the model lacks the language `code`.
pub const fn find_lane(code: &str) -> usize {
    let mut lane = 0;
    while !LANGUAGES[lane].eq_ignore_ascii_case(code) {
        lane += 1;
    }
    lane
}

/// A set of the model's languages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct LanguageSet(u64);

impl LanguageSet {
    pub const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);

    /// Parses BCP 47 tags that are separated by commas or white space, as in `Content-Language`.
    /// Case is ignored, and `_` is accepted for `-`. A tag that the model lacks adds nothing.
    pub fn from_tags(tags: &[u8]) -> Self {
        let tags = tags.split(|&byte| byte == b',' || byte.is_ascii_whitespace());
        tags.map(Self::from_tag).fold(Self::EMPTY, Self::union)
    }

    fn from_tag(tag: &[u8]) -> Self {
        let tag = tag.to_ascii_lowercase();
        // A single character starts an extension or a private-use part.
        let subtags: Vec<_> =
            tag.split(|byte| b"-_".contains(byte)).take_while(|subtag| subtag.len() > 1).collect();
        let has_subtag =
            |names: &[&str]| names.iter().any(|name| subtags.contains(&name.as_bytes()));
        Self::from_codes(match subtags.first().copied().unwrap_or_default() {
            b"zh" | b"cmn" | b"yue" if has_subtag(&["hans"]) => "zh",
            b"zh" | b"cmn" | b"yue" if has_subtag(&["hant", "tw", "hk", "mo"]) => "zh-Hant",
            b"zh" | b"cmn" | b"yue" if has_subtag(&["cn", "sg", "my"]) => "zh",
            b"zh" | b"cmn" | b"yue" => "zh zh-Hant",
            // Croatian stands for the Latin spelling of its neighbours.
            b"sr" | b"bs" | b"cnr" if has_subtag(&["latn"]) => "hr",
            b"sr" | b"bs" | b"cnr" if has_subtag(&["cyrl"]) => "sr",
            b"sr" | b"bs" | b"cnr" | b"sh" => "sr hr",
            b"he" | b"iw" => "he he-visual",
            b"nb" | b"nn" => "no",
            b"in" | b"ms" => "id",
            b"mo" => "ro",
            primary => LANGUAGES.into_iter().find(|code| code.as_bytes() == primary).unwrap_or(""),
        })
    }

    /// `codes` are the model's own, separated by spaces.
    pub(crate) const fn from_codes(codes: &str) -> Self {
        let (mut set, mut rest) = (0, codes);
        while !rest.is_empty() {
            let mut len = 0;
            while len < rest.len() && rest.as_bytes()[len] != b' ' {
                len += 1;
            }
            set |= 1 << find_lane(rest.split_at(len).0);
            rest = rest.split_at(if len < rest.len() { len + 1 } else { len }).1;
        }
        Self(set)
    }

    /// The inverse of [`Self::to_bits`].
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set as an integer, to pass it across the engine's boundary.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Returns -1 in the lanes of the languages outside the set, and 0 in the others.
    #[inline(always)]
    pub(crate) fn to_exclusion_mask(self) -> Lanes {
        static MASKS_BY_BYTE: [[i16; 8]; 256] = {
            let (mut masks, mut index) = ([[0; 8]; 256], 0);
            while index < 256 * 8 {
                masks[index / 8][index % 8] = ((index / 8) >> (index % 8) & 1) as i16 - 1;
                index += 1;
            }
            masks
        };
        let mut mask = [0; LANE_COUNT];
        for (lanes, bits) in mask.as_chunks_mut().0.iter_mut().zip(self.0.to_le_bytes()) {
            *lanes = MASKS_BY_BYTE[usize::from(bits)];
        }
        mask
    }

    /// Adds `penalty` to `costs` for each language outside the set, unless the set is empty.
    #[inline(always)]
    pub(crate) fn penalize_others(self, penalty: Cost, costs: &mut Lanes) {
        if !self.is_empty() {
            let lanes = costs.iter_mut().zip(self.to_exclusion_mask());
            lanes.for_each(|(cost, mask)| *cost += mask & penalty as i16);
        }
    }
}

/// A cost for each language of the model, for a text of any length.
#[derive(Clone, Copy)]
pub struct LanguageCosts {
    base: Cost,
    /// Saturating, with a minimum of zero.
    deltas: Lanes,
}

impl LanguageCosts {
    pub const ZERO: Self = Self { base: 0, deltas: [0; LANE_COUNT] };

    pub(crate) fn from_lanes(base: Cost, lanes: Lanes) -> Self {
        let min = get_min(&lanes);
        let deltas = lanes.map(|lane| lane.saturating_sub(min));
        Self { base: base.saturating_add(min.into()), deltas }
    }

    /// The cost in the most likely language.
    pub fn min(&self) -> Cost {
        self.base
    }

    /// The sum in each language.
    pub fn plus(&self, other: &Self) -> Self {
        Self::from_lanes(self.base.saturating_add(other.base), self.add_deltas(other))
    }

    /// The same as `self.plus(prior).min()`.
    pub fn min_with(&self, prior: &Self) -> Cost {
        self.base.saturating_add(prior.base).saturating_add(get_min(&self.add_deltas(prior)).into())
    }

    /// Adds `cost` in every language.
    pub fn offset(&self, cost: Cost) -> Self {
        Self { base: self.base.saturating_add(cost), ..*self }
    }

    /// Limits each language to `switch_cost` above the most likely one, which models a change of
    /// language.
    pub fn capped(&self, switch_cost: Cost) -> Self {
        let max = switch_cost.clamp(0, i16::MAX.into()) as i16;
        Self { deltas: self.deltas.map(|delta| delta.min(max)), ..*self }
    }

    fn add_deltas(&self, other: &Self) -> Lanes {
        std::array::from_fn(|lane| self.deltas[lane].saturating_add(other.deltas[lane]))
    }
}
