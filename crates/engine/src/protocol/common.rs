//! What every operation shares: options, errors, and the location of its output.

use super::describe::{constants, shared_state};
use super::limits::{MAX_BYTES_LENGTH, MAX_STRING_LENGTH};
use crate::error::{EngineError, EngineResult};
use bianma_core::Error;
use bianma_core::charset::CharsetId;

shared_state! {
    /// Why the last call returned `undefined`: an [`ErrorKind`].
    error_kind: u32,
    /// The unmappable character.
    error_code_point: u32,
    /// The offset of invalid input, as two halves.
    error_offset_low: u32,
    error_offset_high: u32,
    /// The range of the pool's `ArrayBuffer` that is reserved for short results.
    pool_region_start: u32,
    pool_region_end: u32,
    /// An [`OutputLocation`], if the addon returned only the length of its output.
    output_location: u32,
}

/// An [`EngineError`] without its data.
#[derive(Clone, Copy)]
enum ErrorKind {
    Malformed = 1,
    Unmappable,
    InvalidEscape,
    TooLong,
    OutOfMemory,
    Argument,
    Panic,
}

/// Where the addon's output is, when an operation returns only its length in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputLocation {
    /// At the start of the pool region.
    Pool,
    /// In `bytes_out`, until `takePendingOutput` copies it.
    PendingBytes,
    /// In `text_out`, until `takePendingOutput` copies it.
    PendingUnits,
}

/// What the bytes that WebAssembly emits represent.
#[derive(Clone, Copy)]
pub enum OutputForm {
    /// A string of UTF-16LE code units.
    Text,
    /// A string of ASCII bytes.
    Ascii,
    /// Bytes.
    Bytes,
}

constants! {
    ERROR_MALFORMED = ErrorKind::Malformed as u32;
    ERROR_UNMAPPABLE = ErrorKind::Unmappable as u32;
    ERROR_INVALID_ESCAPE = ErrorKind::InvalidEscape as u32;
    ERROR_TOO_LONG = ErrorKind::TooLong as u32;
    ERROR_OUT_OF_MEMORY = ErrorKind::OutOfMemory as u32;
    ERROR_ARGUMENT = ErrorKind::Argument as u32;
    ERROR_PANIC = ErrorKind::Panic as u32;

    OUTPUT_IN_POOL = OutputLocation::Pool as u32;
    OUTPUT_PENDING_UNITS = OutputLocation::PendingUnits as u32;

    FORM_TEXT = OutputForm::Text as u32;
    FORM_BYTES = OutputForm::Bytes as u32;

    /// See [`Options`].
    CHARSET_MASK = 0xFF;
    DEFAULT_BYTE_SHIFT = 8;
}

/// The `limit` of a conversion that outputs a string.
pub const STRING_LIMIT: u64 = MAX_STRING_LENGTH as u64;
/// The `limit` of a conversion that outputs bytes.
pub const BYTES_LIMIT: u64 = MAX_BYTES_LENGTH as u64;

/// Returns the mask of an area's flag. `index` is below 14, so that options fit in a V8 small integer.
pub const fn flag(index: u32) -> u32 {
    assert!(index < 14);
    1 << (16 + index)
}

/// A charset's number in the low byte, a default in the next, then flags.
#[derive(Clone, Copy)]
pub struct Options(pub u32);

impl Options {
    /// Whether any bit of `flag` is set.
    #[inline]
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// Returns the charset, or an error for an unknown number.
    #[inline]
    pub fn charset(self) -> EngineResult<CharsetId> {
        CharsetId::from_number((self.0 & CHARSET_MASK) as u8).ok_or(EngineError::Argument)
    }

    /// For a table, its substitute byte. For `utf-16` and `utf-32`, the number of the default order.
    #[inline]
    pub fn default_byte(self) -> u8 {
        (self.0 >> DEFAULT_BYTE_SHIFT) as u8
    }
}

impl SharedState {
    /// Returns the range of the pool that is reserved for short results.
    #[inline(always)]
    pub fn get_pool_region(&self) -> std::ops::Range<usize> {
        self.pool_region_start as usize..self.pool_region_end as usize
    }

    /// Stores `error` for JavaScript to throw.
    #[cold]
    pub fn report_error(&mut self, error: EngineError) {
        let (kind, offset, code_point) = match error {
            EngineError::Core(Error::Malformed { offset }) => (ErrorKind::Malformed, offset, 0),
            EngineError::Core(Error::Unmappable { offset, code_point }) => {
                (ErrorKind::Unmappable, offset, code_point)
            }
            EngineError::Core(Error::InvalidEscape { offset }) => {
                (ErrorKind::InvalidEscape, offset, 0)
            }
            EngineError::Core(Error::TooLong) => (ErrorKind::TooLong, 0, 0),
            EngineError::Core(Error::OutOfMemory) => (ErrorKind::OutOfMemory, 0, 0),
            EngineError::Argument => (ErrorKind::Argument, 0, 0),
            EngineError::Panic => (ErrorKind::Panic, 0, 0),
        };
        self.error_kind = kind as u32;
        self.error_code_point = code_point;
        self.error_offset_low = offset as u32;
        self.error_offset_high = (offset >> 32) as u32;
    }
}
