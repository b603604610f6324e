//! Selects the encoding of a page from its bytes, its own declarations and its HTTP headers.

mod content_type;
mod declarations;
mod hints;
mod prescan;
mod sniff;
mod stream;

pub use content_type::{ContentType, extract_charset_label};
pub use declarations::{Declaration, EncodingSource};
pub use hints::PageHints;
pub(crate) use hints::ResolvedHints;
pub use sniff::{SniffResult, detect_encoding, sniff_encoding};
pub use stream::{BufferingPlan, PrefixFacts, PrefixResult, sniff_prefix};
