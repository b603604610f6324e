//! One percent encoder and one decoder. Dialects and charsets are their parameters.

mod decode;
mod encode;
mod escapes;
mod query;
mod references;
mod table;
mod unit_escapes;

pub use decode::{MAX_SHORT_LEN, PercentDecoder};
pub use encode::PercentEncoder;
pub use escapes::find_window_end;
pub use references::decode_references;
pub use table::{EscapeTable, MAX_SCALAR_LEN, MAX_UTF8_EXPANSION};
