//! Chinese, Japanese and Korean: each character's cost in prose and in names, and common bigrams.

use super::generated::{BIGRAM_FILTER, FULLWIDTH, HAN, HANGUL, PHONETIC};
use super::languages::find_lane;
use super::tables::decode_value;
use super::{Cost, NAT};

/// Simplified Chinese. Traditional Chinese, Japanese and Korean follow it.
pub const FIRST_LANE: usize = find_lane("zh");

/// A cost in each of those four languages.
pub type CjkLanes = [i16; 4];

/// Where a character stands. Each has its own columns in the tables.
#[derive(Clone, Copy)]
pub enum Position {
    Prose,
    NameStart,
    NameRest,
}

const HANJA_IN_KOREAN: i16 = 5 * NAT as i16;
const HANGUL_OUTSIDE_KOREAN: i16 = 6 * NAT as i16;
/// An extension or compatibility ideograph: in the BMP, and outside it.
const RARE_IDEOGRAPH: i16 = 17 * NAT as i16;

const SUPPLEMENTARY_IDEOGRAPH: i16 = 22 * NAT as i16;

#[inline(always)]
pub fn is_cjk(character: u32) -> bool {
    matches!(
        character,
        0x4E00..=0x9FFF
            | 0xAC00..=0xD7A3
            | 0x3000..=0x318F
            | 0xFF00..=0xFF65
            | 0x3400..=0x4DBF
            | 0xF900..=0xFAFF
            | 0x20000..=0x323AF
    )
}

/// Returns the costs of `character`, for which [`is_cjk`] holds, at `position`.
#[inline(always)]
pub fn get_costs(character: u32, position: Position) -> CjkLanes {
    #[inline(always)]
    fn read_row<const N: usize>(table: &[u8], index: u32, position: Position) -> [i16; N] {
        let row = table.as_chunks::<N>().0[3 * index as usize + position as usize];
        row.map(|value| decode_value(value) as i16)
    }
    match character {
        0x4E00..=0x9FFF => {
            let [simplified, traditional, japanese] = read_row(HAN, character - 0x4E00, position);
            [simplified, traditional, japanese, traditional.min(japanese) + HANJA_IN_KOREAN]
        }
        0xAC00..=0xD7A3 => {
            let [korean] = read_row(HANGUL, character - 0xAC00, position);
            let other = korean + HANGUL_OUTSIDE_KOREAN;
            [other, other, other, korean]
        }
        0x3000..=0x318F => read_row(PHONETIC, character - 0x3000, position),
        0xFF00..=0xFF65 => read_row(FULLWIDTH, character - 0xFF00, position),
        0x20000.. => [SUPPLEMENTARY_IDEOGRAPH; 4],
        _ => [RARE_IDEOGRAPH; 4],
    }
}

#[inline(always)]
pub fn get_min_cost(costs: CjkLanes) -> Cost {
    costs.into_iter().fold(i16::MAX, i16::min).into()
}

/// Looks a bigram up in a Bloom filter, which has six bits in each character.
#[inline(always)]
pub fn is_common_bigram(first: u32, second: u32) -> bool {
    const MULTIPLIERS: [u32; 4] = [0x9E37_79B1, 0x85EB_CA77, 0xC2B2_AE3D, 0x27D4_EB2F];
    let key = (first << 16 ^ second).wrapping_mul(MULTIPLIERS[0]);
    let get_bit = |multiplier: u32| {
        let hash = (key ^ key >> 15).wrapping_mul(multiplier);
        let index = ((u64::from(hash) * (6 * BIGRAM_FILTER.len() as u64)) >> 32) as u32;
        decode_value(BIGRAM_FILTER[index as usize / 6]) >> (index % 6)
    };
    // No early exit: each branch would be mispredicted half of the time.
    MULTIPLIERS.into_iter().fold(1, |bits, multiplier| bits & get_bit(multiplier)) != 0
}
