//! The weights of the scorer. scripts/model/index.ts fits each value within its range, on text that
//! the tables were not counted from, and rewrites it here. All but the last are costs.

use super::Cost;

macro_rules! weights {
    ($($(#[$doc:meta])+ $name:ident = $value:literal in $range:expr,)+) => {
        /// A fitted parameter.
        #[derive(Debug, Clone, Copy)]
        pub enum Weight {
            $($(#[$doc])+ $name,)+
        }

        #[cfg(not(feature = "fitting"))]
        impl Weight {
            #[inline(always)]
            pub const fn get(self) -> Cost {
                match self {
                    $(Self::$name => $value,)+
                }
            }
        }

        #[cfg(feature = "fitting")]
        const _: () = {
            use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
            static VALUES: [AtomicI32; Weight::ALL.len()] = [$(AtomicI32::new($value)),+];

            impl Weight {
                /// Every weight, with the values that it may take.
                pub const ALL: &[(Self, std::ops::RangeInclusive<Cost>)] = &[$((Self::$name, $range)),+];

                #[inline(always)]
                pub fn get(self) -> Cost {
                    VALUES[self as usize].load(Relaxed)
                }

                pub fn set(self, value: Cost) {
                    VALUES[self as usize].store(value, Relaxed);
                }
            }
        };
    };
}

weights! {
    // The components of the mixture, relative to prose in the input's main language.

    /// A run of CJK characters is a name.
    NameComponent = 4 in -8..=16,
    /// A segment is an emoticon or text art.
    SymbolComponent = 16 in 8..=48,
    /// A segment is in another language than the rest of the input.
    OtherLanguageComponent = 12 in 8..=20,
    /// A segment is text that the model does not describe.
    OutOfModelComponent = 32 in 16..=56,
    /// A segment is not text.
    NonTextComponent = 48 in 32..=72,

    // Out-of-model text.

    /// A non-ASCII byte of a legacy encoding.
    OutOfModelByte = 19 in 15..=21,
    /// A two-byte character of UTF-8.
    OutOfModelShortUtf8 = 32 in 24..=44,
    /// A three-byte character of UTF-8.
    OutOfModelLongUtf8 = 44 in 32..=52,

    // Prose and names.

    /// What a CJK character adds to half its cost, if it forms a common bigram with the previous one.
CommonBigram = 1 in -4..=10,
    /// What any other CJK character after the first adds to its cost, in prose.
    OtherBigramInProse = 0 in 0..=8,
    /// The same in a name.
    OtherBigramInName = 0 in 0..=8,
    /// The maximum for a CJK character that repeats the previous one.
    RepeatedCharacter = 22 in 12..=32,
    /// The start of a run of CJK characters.
    CjkRunStart = 0 in 0..=12,
    /// The end of such a run, before ASCII.
    CjkRunEnd = 8 in 0..=12,
    /// A CJK character after a letter.
    CjkAfterLetter = 8 in 0..=24,
    /// A letter after a CJK character.
    LetterAfterCjk = 12 in 0..=24,
    /// A letter after a digit.
    LetterAfterDigit = 12 in 4..=20,
    /// A change of script within a word.
    MixedScriptWord = 28 in 16..=44,
    /// An accented letter that the language lacks.
    ForeignAccent = 10 in 4..=24,
    /// A word in a script that is not the language's.
    ForeignWord = 20 in 12..=36,
    /// Each further letter of such a word.
    ForeignLetter = 2 in 1..=6,
    /// A word of Greek letters, such as a variable, in CJK text.
    GreekWordInCjk = 12 in 8..=20,
    /// A word of halfwidth katakana.
    HalfwidthWord = 20 in 4..=24,
    /// The maximum surcharge for a text that starts inside a word.
    TruncatedStart = 0 in 0..=20,
    /// The maximum for a text that ends inside a word.
    TruncatedEnd = 0 in 0..=16,
    /// The maximum surcharge for an abbreviated word elsewhere.
    AbbreviatedWord = 18 in 12..=32,
    /// A word that starts with an upper-case letter.
    UpperCaseStart = 4 in 1..=10,
    /// A second upper-case letter after that.
    UpperCaseWord = 5 in 4..=18,
    /// An upper-case letter after a lower-case one.
    UpperAfterLowerCase = 26 in 16..=36,
    /// A lower-case letter after two upper-case ones.
    LowerAfterUpperCase = 20 in 12..=36,

    // Priors.

    /// Any other encoding than that of a label which servers send by default. Above 2 nats,
/// a page that was saved again as UTF-8 keeps its old declaration.
    GenericLabelError = 8 in 0..=8,
    /// Any other encoding than that of another label.
    SpecificLabelError = 20 in 8..=32,
    /// A language that the encoding was not made for.
    UnusualLanguage = 33 in 24..=56,
    /// A language that the `language` option does not list.
    StrongLanguageHint = 40 in 32..=56,
    /// A language that a weak hint or the top-level domain does not list.
    WeakLanguageHint = 14 in 8..=20,
    /// Unicode text in a language that none of the named legacy encodings implies.
    ImpliedLanguage = 24 in 20..=36,

    // Calibration.

    /// The factor, in thousandths, by which one unit of cost reduces a probability. It would be 779
/// if the model were exact, and more makes the result less confident.
    OddsPerCostUnit = 779 in 779..=859,
}
