//! The cost of text after each character, under a mixture of detection's language model and the
//! out-of-model component.

use super::out_of_model::OutOfModel;
use crate::detect::{Cost, LanguageCosts, NAT, TextScorer};
use crate::utf::{first_char, is_low_surrogate};

const LANGUAGE_SWITCH_COST: Cost = 6 * NAT;
/// The costs of a switch from prose to the out-of-model component, and back.
const OUT_OF_MODEL_ENTRY_COST: Cost = 5 * NAT;
const OUT_OF_MODEL_EXIT_COST: Cost = 2 * NAT;
/// U+FFFD stands for an unknown character, so it has no context and is none.
const REPLACEMENT_COST: Cost = 4 * NAT;

/// What a text may contain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repertoire {
    /// Any mixture of languages, and text that is not prose.
    Unicode,
    /// Prose in one language.
    Legacy,
}

#[derive(Clone)]
pub struct Scorer {
    repertoire: Repertoire,
    language_model: TextScorer,
    out_of_model: OutOfModel,
    /// The cost of the best path that ends in each language, and in the out-of-model component.
    prose_costs: LanguageCosts,
    out_of_model_cost: Cost,
}

impl Scorer {
    pub fn new(repertoire: Repertoire, language_prior: LanguageCosts) -> Self {
        Self {
            repertoire,
            language_model: TextScorer::new(),
            out_of_model: OutOfModel::new(),
            prose_costs: language_prior,
            out_of_model_cost: Cost::MAX / 2,
        }
    }

    /// Returns a copy that accepts any text from here on.
    pub fn to_unicode(&self) -> Self {
        Self { repertoire: Repertoire::Unicode, ..self.clone() }
    }

    /// The cost of the text so far.
    pub fn get_cost(&self) -> Cost {
        self.prose_costs.min().min(self.out_of_model_cost)
    }

    /// The cost of the text, if it ends here.
    pub fn get_final_cost(&self) -> Cost {
        self.prose_costs.min_with(&self.language_model.finish()).min(self.out_of_model_cost)
    }

    /// Appends the character that starts at `text[index]`. A low surrogate starts none.
    pub fn push_at(&mut self, text: &[u16], index: usize) {
        if !is_low_surrogate(text[index]) {
            self.push(first_char(&text[index..]).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
    }

    pub fn extend(&mut self, text: &[u16]) {
        (0..text.len()).for_each(|index| self.push_at(text, index));
    }

    pub fn push(&mut self, character: char) {
        if character == char::REPLACEMENT_CHARACTER {
            self.prose_costs = self.prose_costs.offset(REPLACEMENT_COST);
            self.out_of_model_cost += REPLACEMENT_COST;
            return;
        }
        if self.repertoire == Repertoire::Unicode {
            let prose_cost = self.prose_costs.min();
            let exit_saving = (prose_cost - self.out_of_model_cost - OUT_OF_MODEL_EXIT_COST).max(0);
            self.prose_costs = self.prose_costs.capped(LANGUAGE_SWITCH_COST).offset(-exit_saving);
            self.out_of_model_cost =
                self.out_of_model_cost.min(prose_cost + OUT_OF_MODEL_ENTRY_COST)
                    + self.out_of_model.push(character);
        }
        self.language_model.push(character);
        self.prose_costs = self.prose_costs.plus(&self.language_model.take_costs());
    }
}
