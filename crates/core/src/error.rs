/// The result of a conversion.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a conversion failed. Offsets count elements of the input: bytes, or UTF-16 code units.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Error {
    /// The input is not valid in its charset.
    Malformed { offset: u64 },
    /// The charset has no code for this code point.
    Unmappable { offset: u64, code_point: u32 },
    /// A `%` is not followed by two hex digits.
    InvalidEscape { offset: u64 },
    /// The result would exceed the output's limit.
    TooLong,
    /// An allocation failed.
    OutOfMemory,
}

impl Error {
    /// Returns the same error for a caller whose input starts `base` elements earlier.
    pub fn offset_by(mut self, base: u64) -> Self {
        if let Self::Malformed { offset }
        | Self::Unmappable { offset, .. }
        | Self::InvalidEscape { offset } = &mut self
        {
            *offset += base;
        }
        self
    }
}
