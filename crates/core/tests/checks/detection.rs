use super::assert_same_at_every_level;
use bianma_core::charset::CharsetId;
use bianma_core::detect::{
    CERTAIN, DetectionHints, Encoding, EncodingHint, HintSource, LanguageHints, LanguageSet,
    rank_encodings, select_charset,
};

/// The first three bytes select any charsets, which serve as a list, as candidates and as a label.
/// The result is the same at every SIMD level, sorted, and limited to the candidates.
pub fn check_ranking(data: &[u8]) {
    let Some((selectors, input)) = data.split_first_chunk::<3>() else { return };
    let all: Vec<_> = CharsetId::all().collect();
    let charsets = selectors.map(|selector| all[usize::from(selector) % all.len()]);
    let [strong, weak] = [selectors[1], selectors[2]]
        .map(|selector| LanguageSet::from_bits(1u64.unbounded_shl((selector / 2).into())));
    let languages = LanguageHints { strong, weak };
    let index =
        assert_same_at_every_level(input, || select_charset(&mut { input }, &charsets, languages));
    assert!(index < charsets.len());

    let label = [EncodingHint { encoding: Encoding::of(charsets[0]), source: HintSource::Header }];
    let listed = Encoding::all_of(&charsets);
    for (encodings, candidates) in [(&[][..], &[][..]), (&label, &[]), (&[], &listed)] {
        let hints = DetectionHints { encodings, candidates, languages, top_level_domain: "" };
        let result = assert_same_at_every_level(input, || {
            rank_encodings(&mut { input }, input.len(), &hints)
        });
        let ranking = [&[result.best], &result.alternatives[..]].concat();
        // A label is followed even if it is somewhat less likely than an alternative.
        let sorted = &ranking[encodings.len()..];
        assert!(sorted.is_sorted_by(|a, b| a.confidence >= b.confidence), "{data:x?}");
        assert!(ranking.iter().map(|each| each.confidence).sum::<u32>() <= CERTAIN, "{data:x?}");
        assert!(ranking.iter().all(|each| hints.allows(each.encoding)), "{data:x?}");
    }
}
