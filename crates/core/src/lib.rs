//! All of bianma's logic. It takes slices, appends to a [`Buf`] and returns plain errors.
//!
//! Text is UTF-16, as JavaScript holds it, and may contain lone surrogates.

#[cfg(target_endian = "big")]
compile_error!("bianma supports only little-endian CPUs");

pub mod astral;
mod buf;
pub mod charset;
mod convert;
pub mod detect;
mod error;
pub mod html;
pub mod percent;
pub mod repair;
pub mod simd;
pub mod text;
mod utf;

pub use buf::Buf;
pub use error::{Error, Result};
pub use utf::latin1::narrow_to_latin1;
