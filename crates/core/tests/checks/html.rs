use super::assert_same_at_every_level;

use bianma_core::detect::{ByteSource, Encoding, MAX_READ_LEN};
use bianma_core::html::{ContentType, PageHints, PrefixResult, sniff_encoding, sniff_prefix};
use std::ops::Range;

/// Copies each range that is read, as the WebAssembly host does.
struct CopyingSource<'a>(&'a [u8], Vec<u8>);

impl ByteSource for CopyingSource<'_> {
    fn size(&self) -> usize {
        self.0.len()
    }

    fn read(&mut self, range: Range<usize>) -> &[u8] {
        assert!(range.len() <= MAX_READ_LEN);
        self.1 = self.0[range].to_vec();
        &self.1
    }
}

/// The first byte selects the hints. The result is the same at every level and for both kinds of
/// source, and a result for a prefix equals that for the whole page, which streams rely on.
pub fn check_sniffing(data: &[u8]) {
    let [options, page @ ..] = data else { return };
    let page_start = String::from_utf8_lossy(&page[..page.len().min(60)]);
    let labels =
        ["utf-8", "latin1", "gbk", "utf-16", "iso-2022-jp", "cp852", "iso-8859-8-i", "iso-2022-kr"];
    let labelled = format!("text/html; charset={}", labels[usize::from(options & 7)]);
    let header = ["", &labelled, &labelled, &page_start][usize::from(options >> 3 & 3)];
    let content_type = ContentType::parse(header);
    assert_eq!(ContentType::from_bits(content_type.to_bits()), content_type);
    let hints = PageHints {
        content_type,
        top_level_domain: if options & 32 == 0 { "cn" } else { &page_start },
        default_encoding: Encoding::for_label(b"big5").filter(|_| options & 64 != 0),
        candidates: &[],
        languages: Default::default(),
        strict: options & 128 != 0,
    };
    let result = assert_same_at_every_level(page, || sniff_encoding(&mut { page }, &hints));
    assert_eq!(sniff_encoding(&mut CopyingSource(page, Vec::new()), &hints), result, "{page:x?}");

    let long_page = page.repeat(8192 / page.len().max(1) + 2);
    let mut prefix = &long_page[..long_page.len() * 2 / 3];
    if let PrefixResult::Determined(early) =
        sniff_prefix(&mut prefix, &hints, &mut Default::default())
    {
        assert_eq!(sniff_encoding(&mut &long_page[..], &hints), early, "{page:x?}");
    }
}
