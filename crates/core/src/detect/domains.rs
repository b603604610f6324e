//! The languages that a top-level domain suggests.

use super::model::LanguageSet;

macro_rules! languages_by_domain {
    ($domain:expr, { $($($domains:literal)|+ => $codes:literal,)+ }) => {
        match $domain {
            $($($domains)|+ => const { LanguageSet::from_codes($codes) },)+
            _ => LanguageSet::EMPTY,
        }
    };
}

/// Returns the languages of a top-level domain. One that is used worldwide, such as `tv`, has none.
pub fn get_domain_languages(domain: &str) -> LanguageSet {
    languages_by_domain!(domain, {
        "cn" | "sg" | "xn--fiqs8s" => "zh",
        "tw" | "hk" | "mo" | "xn--kpry57d" | "xn--j6w193g" => "zh-Hant",
        "jp" => "ja",
        "kr" | "kp" | "xn--3e0b707e" => "ko",
        "th" => "th",
        "vn" => "vi",
        "id" => "id",
        "ru" | "su" | "kg" | "uz" | "xn--p1ai" => "ru",
        "ua" => "uk ru",
        "by" => "be ru",
        "kz" => "kk ru",
        "tj" => "tg ru",
        "bg" => "bg",
        "mk" => "mk",
        "rs" | "ba" => "sr hr",
        "gr" | "cy" => "el",
        "il" => "he he-visual",
        "sa" | "eg" | "ae" | "jo" | "kw" | "qa" | "sy" | "iq" | "lb" | "om" | "bh" | "ye" => "ar",
        "ma" | "dz" | "tn" => "ar fr",
        "ir" | "af" => "fa",
        "pk" => "ur en",
        "tr" => "tr",
        "pl" => "pl",
        "cz" => "cs",
        "sk" => "sk",
        "hu" => "hu",
        "si" => "sl",
        "hr" => "hr",
        "ro" => "ro",
        "md" => "ro ru",
        "al" => "sq",
        "lt" => "lt",
        "lv" => "lv ru",
        "ee" => "et ru",
        "fi" => "fi sv",
        "se" => "sv",
        "no" => "no",
        "dk" => "da",
        "is" => "is",
        "fo" => "fo",
        "de" | "at" | "li" => "de",
        "ch" => "de fr it",
        "nl" => "nl",
        "be" => "nl fr",
        "lu" => "fr de lb",
        "fr" => "fr",
        "ca" => "en fr",
        "it" => "it",
        "mt" => "mt en",
        "es" | "cat" => "es ca gl eu",
        "mx" | "ar" | "cl" | "pe" | "ve" | "uy" | "ec" | "bo" | "py" | "cu" | "cr" | "gt" => "es",
        "pt" | "br" | "ao" | "mz" => "pt",
        "uk" => "en cy gd",
        "ie" => "en ga",
        "za" => "en af",
        "us" | "au" | "nz" | "gov" => "en",
    })
}
