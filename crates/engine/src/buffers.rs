use bianma_core::Buf;

/// The buffers that one JavaScript thread's calls reuse. Each is empty when a call starts.
#[derive(Default)]
pub struct Buffers {
    /// A string argument.
    pub text_in: Buf<u16>,
    /// A bytes argument that cannot be read in place.
    pub bytes_in: Buf<u8>,
    /// Intermediate bytes.
    pub scratch: Buf<u8>,
    /// A two-byte string result.
    pub text_out: Buf<u16>,
    /// A bytes result, or a one-byte string result.
    pub bytes_out: Buf<u8>,
}

impl Buffers {
    /// A buffer that grew past this size is freed when it is recycled.
    pub const MAX_RETAINED_BYTES: usize = 4 << 20;

    /// Empties every buffer except the outputs.
    #[inline(always)]
    pub fn recycle_inputs(&mut self) {
        self.text_in.recycle(Self::MAX_RETAINED_BYTES);
        self.bytes_in.recycle(Self::MAX_RETAINED_BYTES);
        self.scratch.recycle(Self::MAX_RETAINED_BYTES);
    }

    /// Empties the outputs.
    #[inline(always)]
    pub fn recycle_outputs(&mut self) {
        self.text_out.recycle(Self::MAX_RETAINED_BYTES);
        self.bytes_out.recycle(Self::MAX_RETAINED_BYTES);
    }
}
