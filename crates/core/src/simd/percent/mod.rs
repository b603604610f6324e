//! Kernels that write and read `%XX` escapes. To write them, a mask of eight escaped lanes selects
//! the shuffle that expands them. To read them, bit masks find the escapes and drop their digits.

mod escape;
mod unescape;

pub use escape::{EscapeRules, TEXT_CAPACITY, escape_bytes, escape_padded, escape_text};
pub use unescape::{UnescapeRules, unescape, unescape_ascii};
