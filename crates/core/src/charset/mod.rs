//! Every charset, behind one streaming [`Decoder`] and one [`Encoder`].

mod byte_order;
mod catalog;
mod decoder;
mod encoder;
mod generated {
    #[rustfmt::skip]
    pub mod code_pages;
    #[rustfmt::skip]
    pub mod ebcdic;
    #[rustfmt::skip]
    pub mod labels;
    #[rustfmt::skip]
    pub mod iconv07;
    #[rustfmt::skip]
    pub mod single_byte;
}
mod iconv07;
mod iso_2022_jp;
pub mod labels;
mod mode;
mod multi_byte;
mod properties;
mod single_byte;
mod tables;
mod transcoder;
mod truncate;

pub use crate::convert::TextSink;
pub use catalog::{Charset, CharsetId};
pub use decoder::{Decoder, DecoderState};
pub use encoder::{Encoder, Position};
pub use mode::{DecoderMode, EncoderMode};
pub use properties::{ByteOrder, Family};
pub use transcoder::{Transcoder, TranscoderState};
pub use truncate::PrefixSearch;
