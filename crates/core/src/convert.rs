//! The loop that every conversion shares: a vector kernel converts what it recognizes, and a scalar
//! step, which knows the whole format, converts a short run wherever the kernel stops.

use crate::simd::{KERNEL_SLACK, Progress};
use crate::{Buf, Error, Result};

/// Input per kernel call: small enough that the output grows in step with the work.
const WINDOW: usize = 8192;
/// Input per scalar run. One block long, so the step reaches whatever stopped the kernel.
const SCALAR_RUN_LEN: usize = 64;
/// The maximum output of one step: four UTF-8 bytes, each escaped.
pub const MAX_STEP_OUTPUT: usize = 12;

/// The result of a scalar step.
pub enum Step {
    /// Read and wrote this many elements.
    Done(usize, usize),
    /// The conversion cannot continue: the input ends inside a character, or the caller
    /// has to decide.
    Stop,
}

/// Converts `src` until it ends or `step` stops, and returns the number of elements read.
/// No element of `src` may become more than `max_expansion` elements.
#[inline(always)]
pub fn convert<I, O: Copy + Default>(
    src: &[I],
    out: &mut Buf<O>,
    max_expansion: usize,
    mut kernel: impl FnMut(&[I], &mut [O]) -> Progress,
    mut step: impl FnMut(&[I], &mut [O; MAX_STEP_OUTPUT]) -> Step,
) -> Result<usize> {
    let mut read = 0;
    while read < src.len() {
        let window = &src[read..src.len().min(read + WINDOW)];
        let dst =
            out.spare_capacity((window.len() + SCALAR_RUN_LEN) * max_expansion + KERNEL_SLACK)?;
        let progress = kernel(window, dst);
        read += progress.read;
        let mut written = progress.written;
        // A kernel that came this far has probably only run out of window.
        let scalar_len = if progress.read >= WINDOW - SCALAR_RUN_LEN { 0 } else { SCALAR_RUN_LEN };
        let scalar_end = src.len().min(read + scalar_len);
        while read < scalar_end {
            let step_dst = dst[written..].first_chunk_mut().expect("the slack holds one step");
            let Step::Done(step_read, step_written) = step(&src[read..], step_dst) else {
                out.advance(written);
                return Ok(read);
            };
            read += step_read;
            written += step_written;
        }
        out.advance(written);
    }
    Ok(read)
}

/// What a decoder found at the start of its input. Each length is in bytes.
pub enum Decoded {
    Unit(u16, usize),
    Pair([u16; 2], usize),
    /// An escape sequence, which produces no text.
    Nothing(usize),
    Malformed(usize),
    Incomplete,
}

/// The destination of decoded text, and the replacement for malformed input.
pub struct TextSink<'a> {
    /// The text.
    pub out: &'a mut Buf<u16>,
    /// `None` makes malformed input an error.
    pub replacement: Option<&'a [u16]>,
    /// The number of malformed sequences so far.
    pub malformed: usize,
}

impl TextSink<'_> {
    /// Handles a malformed sequence at `offset`: writes the replacement, or returns the error.
    pub fn replace(&mut self, offset: usize) -> Result<()> {
        self.malformed += 1;
        self.out.extend(self.replacement.ok_or(Error::Malformed { offset: offset as u64 })?)
    }

    /// Decodes every complete character of `src`, and returns the number of bytes read.
    #[inline(always)]
    pub fn decode(
        &mut self,
        src: &[u8],
        mut kernel: impl FnMut(&[u8], &mut [u16]) -> Progress,
        mut next: impl FnMut(&[u8]) -> Decoded,
    ) -> Result<usize> {
        let replacement = self.replacement;
        let mut read = 0;
        loop {
            let mut unreplaced = 0;
            let mut replaced = 0;
            read += convert(
                &src[read..],
                self.out,
                1,
                &mut kernel,
                #[inline(always)]
                |rest, dst| match next(rest) {
                    Decoded::Unit(unit, len) => {
                        dst[0] = unit;
                        Step::Done(len, 1)
                    }
                    Decoded::Pair(pair, len) => {
                        dst[..2].copy_from_slice(&pair);
                        Step::Done(len, 2)
                    }
                    Decoded::Nothing(len) => Step::Done(len, 0),
                    Decoded::Malformed(len) => match replacement {
                        Some(short @ ([] | [_])) => {
                            dst[0] = short.first().copied().unwrap_or(0);
                            replaced += 1;
                            Step::Done(len, short.len())
                        }
                        _ => {
                            unreplaced = len;
                            Step::Stop
                        }
                    },
                    Decoded::Incomplete => Step::Stop,
                },
            )?;
            self.malformed += replaced;
            if unreplaced == 0 {
                return Ok(read);
            }
            self.replace(read)?;
            read += unreplaced;
        }
    }
}
