//! The readings that are considered, and the prior cost of each.

use super::reading::Reading;
use super::tables::CharsetTables;
use super::transcoding::Transcoding;
use crate::charset::{CharsetId, Family};
use crate::detect::{Cost, Encoding, LanguageHints, LanguageSet, NAT, get_language_prior};
use crate::simd::scan::ascii_len;
use std::borrow::Cow;
use std::sync::LazyLock;

/// The legacy encodings that text may really be in, with a cost in nats for their rarity.
const SOURCES: [(&str, Cost); 15] = [
    ("gbk", 0),
    ("big5", 1),
    ("shift_jis", 0),
    ("euc-jp", 3),
    ("euc-kr", 2),
    ("windows-1251", 0),
    ("koi8-r", 3),
    ("ibm866", 3),
    ("windows-1253", 3),
    ("windows-1255", 3),
    ("windows-1256", 3),
    ("windows-874", 3),
    ("windows-1252", 0),
    ("windows-1250", 3),
    ("windows-1254", 3),
];

/// Which of [`SOURCES`] a charset is mistaken for by default.
#[derive(Clone, Copy)]
enum LegacySources {
    All,
    Only(&'static [&'static str]),
}
use LegacySources::{All, Only};

/// The charsets that are applied by mistake, with the cost in nats of applying each to UTF-8 and to
/// a legacy encoding. windows-1252 includes Latin-1, and windows-1254 includes ISO-8859-9.
const DECODED_AS: [(&str, Cost, Cost, LegacySources); 30] = [
    ("windows1252", 2, 7, All),
    ("cp437", 6, 9, All),
    ("macintosh", 6, 14, Only(&[])),
    ("windows1251", 6, 12, Only(&[])),
    ("windows1250", 6, 12, Only(&[])),
    ("cp850", 7, 13, All),
    ("cp866", 8, 11, Only(&["gbk"])),
    ("iso88592", 8, 14, Only(&[])),
    ("iso885915", 8, 14, Only(&[])),
    ("windows1254", 8, 14, Only(&[])),
    ("windows1253", 9, 14, Only(&[])),
    ("windows1257", 9, 14, Only(&[])),
    ("windows1256", 9, 14, Only(&[])),
    ("windows1255", 10, 14, Only(&[])),
    ("windows1258", 10, 14, Only(&[])),
    ("windows874", 10, 14, Only(&[])),
    ("koi8r", 10, 14, Only(&[])),
    ("cp852", 10, 14, Only(&[])),
    ("iso88597", 11, 14, Only(&[])),
    ("iso88595", 11, 14, Only(&[])),
    ("iso885913", 11, 14, Only(&[])),
    ("iso88594", 12, 14, Only(&[])),
    ("iso88593", 12, 14, Only(&[])),
    ("iso88596", 12, 14, Only(&[])),
    ("iso88598", 12, 14, Only(&[])),
    ("gbk", 7, 13, Only(&["big5", "shift_jis", "euc-kr"])),
    // It encodes the euro sign differently, and has four-byte characters.
    ("gb18030", 8, 14, Only(&[])),
    ("shiftjis", 10, 12, Only(&["gbk"])),
    ("big5hkscs", 11, 12, Only(&["gbk"])),
    ("cp949", 12, 14, Only(&[])),
];

/// The costs in nats for a charset that the caller names in `decoded_as`, as in [`DECODED_AS`].
const NAMED_DECODED_AS_COSTS: (Cost, Cost) = (2, 6);
/// The cost in nats of windows-1252 having been decoded as Latin-1.
const C1_CONTROLS_COST: Cost = 4;
/// How much likelier a legacy source is, in nats, when the caller names it or its language.
const NAMED_SOURCE_DISCOUNT: Cost = 4;

/// What the caller knows about a text. An empty field has no effect.
#[derive(Clone, Copy, Default)]
pub struct RepairOptions<'a> {
    /// The languages that the text is expected to be in.
    pub languages: LanguageSet,
    /// The encodings that the text may really be in.
    pub candidates: &'a [Encoding],
    /// The charsets that may have been applied to it by mistake.
    pub decoded_as: &'a [CharsetId],
}

impl RepairOptions<'_> {
    /// Whether `text` is ASCII, and no reading under these options changes ASCII.
    pub fn is_unaffected_ascii(&self, text: &[u16]) -> bool {
        let sources = self.candidates.iter().map(|encoding| encoding.charset);
        ascii_len(text) == text.len()
            && sources.chain(self.decoded_as.iter().copied()).all(is_tabular)
    }

    pub(super) fn get_language_hints(&self) -> LanguageHints {
        LanguageHints { strong: self.languages, ..LanguageHints::default() }
    }
}

/// Everything that a text may be repaired with.
#[derive(Clone, Default)]
pub struct Priors {
    /// Readings with the same `decoded_as` are adjacent.
    pub readings: Vec<Reading>,
    pub transcodings: Vec<Transcoding>,
}

struct Source {
    encoding: Encoding,
    cost: Cost,
}

#[derive(Clone, Copy)]
struct Misapplied {
    charset: CharsetId,
    utf8_cost: Cost,
    legacy_cost: Cost,
    legacy_sources: LegacySources,
}

static DEFAULT_SOURCES: LazyLock<Vec<(Encoding, Cost)>> = LazyLock::new(|| {
    let resolve = |(name, nats)| (Encoding::named(name).expect("SOURCES names encodings"), nats);
    [("utf-8", 0)].into_iter().chain(SOURCES).map(resolve).collect()
});

static DEFAULT_DECODED_AS: LazyLock<[Misapplied; DECODED_AS.len()]> = LazyLock::new(|| {
    DECODED_AS.map(|(name, utf8_cost, legacy_cost, legacy_sources)| {
        let charset = CharsetId::named(name).expect("DECODED_AS names charsets");
        Misapplied { charset, utf8_cost, legacy_cost, legacy_sources }
    })
});

static DEFAULT_PRIORS: LazyLock<Priors> = LazyLock::new(|| Priors::new(&RepairOptions::default()));

impl Priors {
    pub fn get(options: &RepairOptions) -> Cow<'static, Self> {
        match options {
            RepairOptions { languages, candidates: [], decoded_as: [] } if languages.is_empty() => {
                Cow::Borrowed(&DEFAULT_PRIORS)
            }
            _ => Cow::Owned(Self::new(options)),
        }
    }

    fn new(options: &RepairOptions) -> Self {
        let sources = list_sources(options);
        let mut priors = Self::default();
        for decoded_as in list_decoded_as(options) {
            let is_default_pair = |source: &Source| match decoded_as.legacy_sources {
                All => true,
                Only(names) => names.contains(&source.encoding.name()),
            };
            for source in &sources {
                let nats = if is_utf8(source.encoding.charset) {
                    decoded_as.utf8_cost
                } else if source.encoding.charset == decoded_as.charset {
                    C1_CONTROLS_COST
                } else if !options.candidates.is_empty() || is_default_pair(source) {
                    decoded_as.legacy_cost
                } else {
                    continue;
                };
                priors.add(source.encoding, decoded_as.charset, nats * NAT + source.cost);
            }
        }
        priors
    }

    fn add(&mut self, source: Encoding, decoded_as: CharsetId, prior: Cost) {
        if !is_tabular(source.charset) || !is_tabular(decoded_as) {
            return self.transcodings.push(Transcoding { source, decoded_as, prior });
        }
        let decoded_as = CharsetTables::get(decoded_as);
        // A single-byte charset differs from itself in the C1 controls that a Latin-1 decoder gives.
        if source.charset != decoded_as.charset || source.name() == "windows-1252" {
            let source_tables =
                (!is_utf8(source.charset)).then(|| CharsetTables::get(source.charset));
            self.readings.push(Reading { source, source_tables, decoded_as, prior });
        }
    }
}

/// UTF-8 that was decoded as windows-1252 or Latin-1.
pub fn get_commonest_reading() -> &'static Reading {
    &DEFAULT_PRIORS.readings[0]
}

/// Whether `charset` can be read one character at a time, through [`CharsetTables`].
fn is_tabular(charset: CharsetId) -> bool {
    charset.charset().is_ascii_compatible()
}

fn is_utf8(charset: CharsetId) -> bool {
    matches!(charset.charset().family(), Family::Utf8 | Family::Cesu8)
}

fn list_sources(options: &RepairOptions) -> Vec<Source> {
    let named: Vec<_> = options.candidates.iter().map(|&encoding| (encoding, 0)).collect();
    let hints = options.get_language_hints();
    let language_prior =
        (!options.languages.is_empty()).then(|| get_language_prior(Encoding::UTF_8, hints));
    let create_source = |&(encoding, nats): &(Encoding, Cost)| {
        let mut cost = nats * NAT;
        if !is_utf8(encoding.charset) {
            if let Some(prior) = &language_prior {
                cost += get_language_prior(encoding, LanguageHints::default()).min_with(prior);
            }
            if language_prior.is_some() || !named.is_empty() {
                cost -= NAMED_SOURCE_DISCOUNT * NAT;
            }
        }
        Source { encoding, cost }
    };
    if named.is_empty() { &DEFAULT_SOURCES } else { &named }.iter().map(create_source).collect()
}

fn list_decoded_as(options: &RepairOptions) -> Vec<Misapplied> {
    let (utf8_cost, legacy_cost) = NAMED_DECODED_AS_COSTS;
    let create_entry =
        |&charset| Misapplied { charset, utf8_cost, legacy_cost, legacy_sources: All };
    match options.decoded_as {
        [] => DEFAULT_DECODED_AS.to_vec(),
        charsets => charsets.iter().map(create_entry).collect(),
    }
}
