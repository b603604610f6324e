use crate::convert::{Step, convert};
use crate::{Buf, Result, simd};

/// Writes each unit as a byte, and returns whether they all fit.
pub fn narrow_to_latin1(text: &[u16], out: &mut Buf<u8>) -> Result<bool> {
    let read = convert(text, out, 1, simd::ascii::narrow_latin1, |rest, dst| {
        dst[0] = rest[0] as u8;
        if rest[0] < 0x100 { Step::Done(1, 1) } else { Step::Stop }
    })?;
    Ok(read == text.len())
}
