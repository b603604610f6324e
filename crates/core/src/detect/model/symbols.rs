//! The symbol component: emoticons and text art, where letters of any script serve as shapes.

use super::generated::SYMBOLS;
use super::{Cost, NAT};
use std::sync::OnceLock;

/// The cost of a character that the table does not list.
const UNLISTED: Cost = 18 * NAT;

/// For each character of the BMP, how much less than [`UNLISTED`] it costs.
pub struct SymbolCosts(Box<[u8]>);

impl SymbolCosts {
    pub fn get() -> &'static Self {
        static COSTS: OnceLock<SymbolCosts> = OnceLock::new();
        COSTS.get_or_init(|| {
            let mut savings = vec![0; 1 << 16];
            for &(cost, characters) in SYMBOLS {
                for character in characters.chars() {
                    savings[character as usize] = UNLISTED as u8 - cost;
                }
            }
            Self(savings.into())
        })
    }

    #[inline(always)]
    pub fn get_cost(&self, character: u32) -> Cost {
        UNLISTED - self.0.get(character as usize).map_or(0, |&saving| Cost::from(saving))
    }
}
