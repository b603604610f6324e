//! The encodings that may be chosen, and the prior cost of each.

use super::decoder::SampleDecoder;
use super::encoding::Encoding;
use super::hints::{DetectionHints, EncodingHint, HintSource};
use super::model::{Cost, LanguageSet, NAT, Weight};
use crate::charset::CharsetId;
use std::sync::OnceLock;

/// An encoding under consideration.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub encoding: Encoding,
    pub decoder: SampleDecoder,
    pub prior: Cost,
    /// The languages that the encoding was made for.
    pub languages: LanguageSet,
    /// Whether it is seldom used, and then hardly ever for other languages.
    pub is_rare: bool,
    /// Its index in [`get_detectable_candidates`].
    pub table_index: Option<u8>,
    /// The index of the first hint for it, or its index in a list of charsets.
    pub hint_index: Option<u8>,
    pub origin: Origin,
}

/// Why an encoding is a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Detectable,
    /// The caller listed it, or made it the default.
    Listed,
    /// A header or the input itself declares it.
    Declared,
}

const WESTERN: LanguageSet = LanguageSet::from_codes(
    "en de fr es pt it nl da no sv fi is fo ga gd cy br ca gl eu af sq lb id et",
);
const CENTRAL: LanguageSet = LanguageSet::from_codes("en de pl cs sk hu sl hr ro hsb sq");
const BALTIC: LanguageSet = LanguageSet::from_codes("en et lv lt");
const TURKISH: LanguageSet = LanguageSet::from_codes("en tr");
const CYRILLIC: LanguageSet = LanguageSet::from_codes("en ru uk bg sr mk be");
const RUSSIAN: LanguageSet = LanguageSet::from_codes("en ru bg");
const GREEK: LanguageSet = LanguageSet::from_codes("en el");
const HEBREW: LanguageSet = LanguageSet::from_codes("en he he-visual");
const ARABIC: LanguageSet = LanguageSet::from_codes("en ar fa ur");
const JAPANESE: LanguageSet = LanguageSet::from_codes("ja");

/// The encodings that are detected without being named: each one's prior cost among the encodings
/// of its languages, and those languages. The single-byte ones are last, after the wide ones.
const DETECTABLE: [(&str, Cost, LanguageSet); 61] = [
    ("utf-8", -6, LanguageSet::ALL),
    ("gbk", 0, LanguageSet::from_codes("zh zh-Hant")),
    ("big5", 0, LanguageSet::from_codes("zh-Hant")),
    ("shift_jis", 1, JAPANESE),
    ("euc-jp", 4, JAPANESE),
    ("euc-kr", 0, LanguageSet::from_codes("ko")),
    ("iso-2022-jp", 12, LanguageSet::ALL),
    ("utf-16le", 24, LanguageSet::ALL),
    ("utf-16be", 28, LanguageSet::ALL),
    ("utf-32le", 32, LanguageSet::ALL),
    ("utf-32be", 34, LanguageSet::ALL),
    ("windows-1252", -3, WESTERN),
    ("iso-8859-15", 10, WESTERN),
    ("macintosh", 14, WESTERN),
    ("cp850", 13, WESTERN),
    ("cp437", 14, WESTERN),
    ("cp858", 24, WESTERN),
    ("cp860", 22, LanguageSet::from_codes("pt")),
    ("cp861", 18, LanguageSet::from_codes("is")),
    ("cp863", 24, LanguageSet::from_codes("fr")),
    ("cp865", 18, LanguageSet::from_codes("da no")),
    ("maciceland", 18, LanguageSet::from_codes("is fo")),
    ("iso-8859-10", 16, LanguageSet::from_codes("is fo se")),
    ("iso-8859-14", 8, LanguageSet::from_codes("cy ga gd br")),
    ("windows-1250", 2, CENTRAL),
    ("iso-8859-2", 3, CENTRAL),
    ("cp852", 13, CENTRAL),
    ("iso-8859-16", 15, LanguageSet::from_codes("ro pl hu sl hr")),
    ("maccenteuro", 19, LanguageSet::from_codes("pl cs sk hu sl et lv lt")),
    ("iso-8859-3", 2, LanguageSet::from_codes("mt eo")),
    ("windows-1257", 2, BALTIC),
    ("iso-8859-13", 7, BALTIC),
    ("iso-8859-4", 9, BALTIC),
    ("cp775", 16, BALTIC),
    ("windows-1254", 1, TURKISH),
    ("cp857", 16, TURKISH),
    ("macturkish", 20, TURKISH),
    ("windows-1258", 2, LanguageSet::from_codes("vi")),
    ("windows-1251", 1, CYRILLIC),
    ("koi8-r", 6, RUSSIAN),
    ("koi8-u", 7, LanguageSet::from_codes("uk be")),
    ("ibm866", 10, LanguageSet::from_codes("ru bg uk be")),
    ("iso-8859-5", 12, CYRILLIC),
    ("x-mac-cyrillic", 14, CYRILLIC),
    ("cp855", 17, CYRILLIC),
    ("cp1125", 18, LanguageSet::from_codes("uk")),
    ("rk1048", 8, LanguageSet::from_codes("kk")),
    ("pt154", 10, LanguageSet::from_codes("kk tg")),
    ("koi8t", 8, LanguageSet::from_codes("tg")),
    ("windows-1253", 2, GREEK),
    ("iso-8859-7", 3, GREEK),
    ("cp737", 16, GREEK),
    ("cp869", 20, GREEK),
    ("macgreek", 20, GREEK),
    ("windows-1255", 1, HEBREW),
    ("iso-8859-8", 5, HEBREW),
    ("cp862", 18, HEBREW),
    ("windows-1256", 1, ARABIC),
    ("iso-8859-6", 10, ARABIC),
    ("cp720", 18, ARABIC),
    ("windows-874", 1, LanguageSet::from_codes("en th")),
];

/// The prior cost of an encoding that is not in [`DETECTABLE`].
const RARE_ENCODING: Cost = 3 * NAT;
/// The prior cost of any other encoding than the caller's default.
const DEFAULT_ENCODING_ERROR: Cost = 4 * NAT;
/// What a second hint for an encoding adds to the first. The two often have one author.
const SECOND_HINT: Cost = 2 * NAT;

pub fn get_detectable_candidates() -> &'static [Candidate] {
    static CANDIDATES: OnceLock<Vec<Candidate>> = OnceLock::new();
    CANDIDATES.get_or_init(|| {
        let create_candidate = |(index, &(name, prior, languages))| {
            let encoding = Encoding::named(name).expect("DETECTABLE lists only known charsets");
            Candidate { languages, table_index: Some(index), ..Candidate::new(encoding, prior) }
        };
        (0..).zip(&DETECTABLE).map(create_candidate).collect()
    })
}

/// Returns the `candidates` of `hints` or, if it has none, its hinted encodings.
pub fn get_named_candidates(hints: &DetectionHints) -> Vec<Candidate> {
    let mut candidates = Vec::with_capacity(8);
    candidates.extend(hints.candidates.iter().copied().map(Candidate::from_encoding));
    for (hint_index, &hint) in (0..=u8::MAX).zip(hints.encodings) {
        let index = candidates.iter().position(|each| each.encoding.reads_like(hint.encoding));
        let candidate = match index {
            Some(index) => &mut candidates[index],
            None if hints.candidates.is_empty() => {
                candidates.push_mut(Candidate::from_encoding(hint.encoding))
            }
            None => continue,
        };
        let prior = -get_error_cost(hint, candidate);
        if candidate.hint_index.is_some() {
            candidate.prior = candidate.prior.min(prior) - SECOND_HINT;
        } else {
            (candidate.prior, candidate.hint_index) = (prior, Some(hint_index));
        }
        if hint.is_declaration() {
            candidate.origin = Origin::Declared;
        }
    }
    candidates
}

/// Returns the prior cost of `hint`, which names `candidate`, being wrong.
fn get_error_cost(hint: EncodingHint, candidate: &Candidate) -> Cost {
    match hint.source {
        HintSource::Default => DEFAULT_ENCODING_ERROR,
        HintSource::Header if hint.encoding == Encoding::UTF_8 => Weight::GenericLabelError.get(),
        _ if candidate.is_fallback_label() => Weight::GenericLabelError.get(),
        _ => Weight::SpecificLabelError.get(),
    }
}

impl Candidate {
    fn new(encoding: Encoding, prior: Cost) -> Self {
        Self {
            encoding,
            decoder: SampleDecoder::new(encoding.charset),
            prior,
            languages: LanguageSet::ALL,
            is_rare: prior >= 2 * NAT,
            table_index: None,
            hint_index: None,
            origin: Origin::Detectable,
        }
    }

    /// An encoding that the caller named.
    pub fn from_encoding(encoding: Encoding) -> Self {
        let mut detectable = get_detectable_candidates().iter().copied();
        let candidate = detectable.find(|each| each.encoding.reads_like(encoding));
        let candidate = candidate.unwrap_or_else(|| Self::new(encoding, RARE_ENCODING));
        Self { encoding, origin: Origin::Listed, ..candidate }
    }

    /// The entry at `index` of a list in which an earlier charset is more likely.
    pub fn from_list_entry(charset: CharsetId, index: u8) -> Self {
        let mut detectable = get_detectable_candidates().iter().copied();
        let candidate = detectable.find(|each| each.encoding.charset == charset);
        let candidate = candidate.unwrap_or_else(|| Self::from_encoding(Encoding::of(charset)));
        let prior = NAT * Cost::from(index.min(8));
        Self { prior, hint_index: Some(index), origin: Origin::Listed, ..candidate }
    }

    pub fn is_declared(&self) -> bool {
        self.origin == Origin::Declared
    }

    /// Whether it is windows-1252, whose labels servers and tools apply to any bytes.
    pub fn is_fallback_label(&self) -> bool {
        self.encoding.name() == "windows-1252"
    }
}
