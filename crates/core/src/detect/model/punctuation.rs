//! Non-ASCII punctuation and symbols in prose, with costs that all languages share. These are
//! estimates: the sources have too few prices, units and tables to count them.

/// What a punctuation character is adjacent to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Neighbor {
    /// A space, a bracket, a tag, or either end of the text.
    Separator,
    Digit,
    Letter,
    /// Punctuation that ends a clause.
    Terminator,
    Punctuation,
    Cjk,
}

pub struct Role {
    /// What each [`Neighbor`] adds to the cost, before the character and after it.
    pub before: [u8; 6],
    pub after: [u8; 6],
    /// The cost of the same character again.
    pub repeated: u8,
    /// The surcharge between two letters.
    pub in_word: u8,
    /// The characters, by cost.
    pub characters: &'static [(u8, &'static str)],
}

const fn create_role(
    before: [u8; 6],
    after: [u8; 6],
    repeated: u8,
    characters: &'static [(u8, &'static str)],
) -> Role {
    Role { before, after, repeated, in_word: 14, characters }
}

const fn allow_in_word(role: Role) -> Role {
    Role { in_word: 0, ..role }
}

#[rustfmt::skip]
pub static ROLES: [Role; 17] = [
    // Spaces.
    allow_in_word(create_role([0, 0, 2, 0, 2, 4], [0, 0, 0, 0, 0, 4], 4, &[(16, "\u{A0}"), (36, "\u{2002}\u{2003}\u{2009}\u{202F}\u{200B}\u{200E}\u{200F}\u{FEFF}")])),
    // The apostrophe, and its substitute.
    allow_in_word(create_role([10, 6, 0, 2, 6, 4], [2, 6, 0, 4, 6, 4], 20, &[(13, "’"), (27, "´")])),
    // Quotation marks that open in one language and close in another.
    create_role([0, 4, 4, 2, 4, 0], [3, 3, 0, 4, 4, 0], 12, &[(18, "“"), (22, "‘»"), (38, "›")]),
    create_role([0, 12, 12, 8, 8, 6], [3, 3, 0, 10, 6, 4], 12, &[(21, "«"), (39, "‹")]),
    create_role([6, 2, 0, 0, 4, 0], [0, 8, 8, 0, 4, 0], 20, &[(18, "”")]),
    // Opening marks.
    create_role([0, 16, 22, 10, 8, 12], [16, 6, 0, 14, 10, 12], 20, &[(22, "„"), (25, "¿"), (27, "¡"), (36, "‚")]),
    // Dashes and bullets.
    allow_in_word(create_role([0, 2, 6, 4, 4, 0], [0, 2, 4, 8, 4, 0], 6, &[(18, "–"), (21, "—"), (23, "•·"), (31, "―"), (36, "‐‑−")])),
    // Closing marks.
    create_role([3, 4, 0, 4, 4, 0], [0, 8, 8, 2, 4, 2], 5, &[(21, "…"), (17, "،"), (24, "؟"), (28, "؛۔")]),
    // Marks after a name, and before one.
    create_role([4, 6, 0, 6, 8, 4], [0, 10, 14, 0, 8, 6], 24, &[(25, "®"), (27, "™"), (37, "†"), (41, "‡")]),
    create_role([0, 12, 14, 6, 8, 6], [0, 2, 10, 10, 4, 6], 24, &[(21, "©")]),
    // Prefixes of a number, and marks on either side of one.
    create_role([0, 10, 16, 8, 8, 4], [6, 0, 18, 10, 6, 10], 14, &[(20, "£"), (22, "№"), (26, "§"), (30, "±¥"), (36, "¶≤≥≈₪฿₫₩₹₽")]),
    create_role([0, 0, 16, 8, 2, 4], [0, 0, 16, 0, 6, 10], 14, &[(21, "€"), (29, "×"), (35, "÷")]),
    // Suffixes of a number.
    create_role([6, 0, 5, 4, 6, 10], [0, 4, 4, 0, 6, 4], 24, &[(21, "°"), (26, "º"), (29, "ª½"), (33, "¼¾℃"), (36, "¢‰′″")]),
    create_role([12, 3, 0, 8, 8, 6], [0, 12, 14, 0, 8, 4], 28, &[(28, "²"), (31, "³"), (38, "¹")]),
    // The prefix of a unit.
    create_role([0, 0, 14, 10, 8, 10], [10, 14, 0, 12, 12, 14], 28, &[(26, "µ")]),
    // The soft hyphen.
    allow_in_word(create_role([16, 16, 0, 16, 16, 16], [16, 16, 0, 16, 16, 16], 16, &[(28, "\u{AD}")])),
    // Ornaments. Box-drawing characters have this role too.
    create_role([0, 8, 16, 6, 0, 2], [0, 6, 12, 8, 0, 2], 3, &[
        (32, "★☆■□●○◆◇▲△▼▽※→←↑↓◎①②③④⑤ⅠⅡⅢ￥♪♥─│═║█"),
        (44, "¤¦¨¬¯¸ˆ˜ˇ˘˙˚˛˝ƒ΄΅‗⁄∂∆∏∑∙√∞∫≠≡◊⌐⌠⌡ﬁﬂ₧"),
    ]),
];

pub const ORNAMENT: usize = ROLES.len() - 1;
