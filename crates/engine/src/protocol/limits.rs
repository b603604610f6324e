//! Size limits of results.

use super::describe::constants;

constants! {
    /// V8's maximum string length, in code units.
    MAX_STRING_LENGTH = (1 << 29) - 24;
    /// The maximum length of a result in bytes.
    MAX_BYTES_LENGTH = u32::MAX;
    /// From about this length, Node stores a string made from a `Buffer` outside V8's heap. That is
    /// faster, and a failed allocation throws, whereas one inside the heap aborts the process.
    EXTERNAL_STRING_THRESHOLD = 1 << 20;
}
