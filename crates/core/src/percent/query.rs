//! Support for the keys and values of a query.

use super::decode::PercentDecoder;
use crate::convert::TextSink;
use crate::utf::REPLACEMENT;
use crate::{Buf, Result};

impl PercentDecoder {
    /// Decodes `bytes`, the output of [`Self::unescape`] for an entire input. Malformed bytes become
    /// U+FFFD.
    #[inline(always)]
    pub fn decode_unescaped(&self, bytes: &[u8], out: &mut Buf<u16>) -> Result<()> {
        let mut mode = Default::default();
        let mut sink = TextSink { out, replacement: Some(&[REPLACEMENT]), malformed: 0 };
        let read = self.charset.decode(&mut mode, bytes, &mut sink)?;
        self.charset.finish(&mut mode, &bytes[read..], &mut sink)
    }

    /// Appends the bytes of `text` that are evidence of its charset. Literal non-ASCII text is not in
    /// that charset, so each run of it becomes a space.
    pub fn unescape_without_literals(&self, mut text: &[u16], out: &mut Buf<u8>) -> Result<()> {
        loop {
            text = &text[self.unescape(text, out)?..];
            if text.is_empty() {
                return Ok(());
            }
            out.push(b' ')?;
            text = &text[text.iter().take_while(|&&unit| unit > 0x7F).count()..];
        }
    }
}
