//! Ranges of code points that occur together, with estimates of how common each is outside prose.

use crate::detect::{Cost, NAT};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Latin,
    Cyrillic,
    Cjk,
    /// Any other, identified by its block.
    Other(u32),
}

pub struct Block {
    pub id: u32,
    /// `None` for symbols, and for marks that any script uses.
    pub script: Option<Script>,
    /// The cost of using the block, and of choosing one of its characters.
    pub cost: Cost,
    pub character_cost: Cost,
}

pub fn get_block(character: char) -> Block {
    let (latin, cyrillic, cjk) = (Some(Script::Latin), Some(Script::Cyrillic), Some(Script::Cjk));
    let other = |id| Some(Script::Other(id));
    let code_point = u32::from(character);
    let (id, script, nats, character_nats) = match code_point {
        0x0A | 0x20 => (1, None, 0, 2),
        0x41..=0x5A | 0x61..=0x7A => (1, latin, 0, 4),
        ..0x80 => (1, None, 0, 3),
        0x80..0xA0 => (0x80, None, 6, 10),
        0xA0..0xC0 | 0xD7 | 0xF7 => (0xA0, None, 3, 4),
        0xC0..0x100 => (0xC0, latin, 2, 6),
        0x100..0x180 => (0x100, latin, 5, 5),
        0x180..0x250 => (0x180, latin, 8, 6),
        // The phonetic alphabet and modifier letters.
        0x250..0x300 => (0x250, latin, 7, 5),
        0x300..0x310 => (0x300, None, 4, 3),
        0x310..0x370 => (0x310, None, 9, 5),
        // Ω and μ are units of measurement too.
        0x3A9 | 0x3BC => (0x370, None, 1, 4),
        0x391..0x3CF => (0x370, other(0x370), 3, 4),
        0x370..0x400 => (0x370, other(0x370), 9, 5),
        0x400..0x460 => (0x400, cyrillic, 5, 5),
        0x460..0x530 => (0x400, cyrillic, 10, 6),
        0x530..0x590 => (0x530, other(0x530), 8, 4),
        0x5D0..0x5EB => (0x590, other(0x590), 7, 4),
        0x590..0x600 => (0x590, other(0x590), 12, 5),
        0x600..0x700 => (0x600, other(0x600), 9, 5),
        // Syriac, Thaana, N'Ko and Samaritan.
        0x700..0x900 => (code_point & !0x3F, other(0x700), 12, 4),
        0x1200..0x1380 => (0x1200, other(0x1200), 6, 5),
        0x1400..0x1680 => (0x1400, other(0x1400), 6, 6),
        0x1D00..0x1F00 => (0x1D00, latin, 6, 6),
        0x900..0x2000 => (code_point & !0x7F, other(code_point & !0x7F), 6, 4),
        0x2500..0x25A0 => (0x2500, None, 1, 5),
        0x3040..0x3100 => (0x3040, cjk, 3, 5),
        0x3400..0x4DC0 | 0x20000..0x40000 => (0x3400, cjk, 5, 12),
        0x4E00..0xA000 => (0x4E00, cjk, 3, 11),
        0xAC00..0xD7A4 => (0xAC00, cjk, 4, 10),
        0xE000..0xF900 => (0xE000, None, 4, 9),
        0x1F000..0x1FB00 => (0x1F000, None, 2, 6),
        // Tags and variation selectors.
        0xE0000..0xE0200 => (0xE0000, None, 4, 5),
        0x40000.. => (0x40000, None, 10, 20),
        _ => (code_point & !0x7F, None, 4, 5),
    };
    Block { id, script, cost: nats * NAT, character_cost: character_nats * NAT }
}
