//! The prior cost of each language, given an encoding and the hints.

use super::candidates::{Candidate, Origin};
use super::encoding::Encoding;
use super::hints::LanguageHints;
use super::model::{
    Cost, LANGUAGE_PRIORS, Lanes, LanguageCosts, LanguageSet, NAT, Weight, get_min,
};

/// [`Weight::UnusualLanguage`] for a rare encoding.
const UNUSUAL_LANGUAGE_IF_RARE: Cost = 40 * NAT;

/// The language hints of one detection.
#[derive(Clone, Copy)]
pub struct LanguagePriors {
    hints: LanguageHints,
    /// The languages of the named legacy encodings and of `hints`. Empty without such an encoding.
    implied: LanguageSet,
}

impl LanguagePriors {
    /// `named` are the candidates that the caller listed or that are declared.
    pub fn new(hints: LanguageHints, named: &[Candidate]) -> Self {
        let specific =
            named.iter().filter(|each| !(each.is_declared() && each.is_fallback_label()));
        let legacy = specific.map(|each| each.languages).filter(|&set| set != LanguageSet::ALL);
        let implied = legacy.reduce(LanguageSet::union);
        let implied = implied.map(|set| set.union(hints.strong).union(hints.weak));
        Self { hints, implied: implied.unwrap_or_default() }
    }

    /// Returns what each language adds to the prior of `candidate`.
    pub fn get_costs(&self, candidate: &Candidate) -> Lanes {
        let LanguageHints { strong, weak } = self.hints;
        let mut costs = LANGUAGE_PRIORS;
        if candidate.origin != Origin::Detectable {
            // Naming an encoding is evidence for its languages, however rare they are elsewhere.
            let mut own_costs = costs;
            candidate.languages.penalize_others(Cost::from(i16::MAX / 2), &mut own_costs);
            let min = get_min(&own_costs);
            costs = costs.map(|cost| (cost - min).max(0) / 2);
        }
        if !strong.is_empty() {
            costs.iter_mut().zip(strong.to_exclusion_mask()).for_each(|(cost, mask)| *cost &= mask);
        }
        match candidate.languages {
            LanguageSet::ALL => {
                self.implied.penalize_others(Weight::ImpliedLanguage.get(), &mut costs)
            }
            languages if candidate.is_rare => {
                languages.penalize_others(UNUSUAL_LANGUAGE_IF_RARE, &mut costs)
            }
            languages => languages.penalize_others(Weight::UnusualLanguage.get(), &mut costs),
        }
        strong.penalize_others(Weight::StrongLanguageHint.get(), &mut costs);
        weak.penalize_others(Weight::WeakLanguageHint.get(), &mut costs);
        costs
    }

    pub fn has_hints(&self) -> bool {
        self.hints != LanguageHints::default()
    }

    /// Returns a lower bound of what the hints add to the costs of `candidate`.
    pub fn get_min_hint_cost(&self, candidate: &Candidate) -> Cost {
        let get_cost = |hinted: LanguageSet, weight: Weight| {
            let conflicts = !hinted.is_empty() && !hinted.intersects(candidate.languages);
            if conflicts { weight.get() } else { 0 }
        };
        let cost = get_cost(self.hints.strong, Weight::StrongLanguageHint)
            + get_cost(self.hints.weak, Weight::WeakLanguageHint);
        cost.min(Weight::UnusualLanguage.get())
    }
}

/// Returns the prior cost of each language, for text that is in `encoding`. With UTF-8, that is any
/// text. The most likely language costs zero.
pub fn get_language_prior(encoding: Encoding, languages: LanguageHints) -> LanguageCosts {
    let lanes = LanguagePriors::new(languages, &[]).get_costs(&Candidate::from_encoding(encoding));
    LanguageCosts::from_lanes(-Cost::from(get_min(&lanes)), lanes)
}
