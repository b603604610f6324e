//! The operations, by area.

use crate::call::Exports;

mod astral;
mod charset;
mod detect;
mod diagnostics;
mod labels;
mod percent;
mod query;
mod repair;
mod short;
mod text;
mod validate;

pub use short::{ShortOutput, escape_copied_text, escape_short_text, unescape_short_text};

macro_rules! areas {
    ($($area:ident),*) => {
        /// Each area's JavaScript names, in the order that [`export`] adds them.
        pub const NAMES: &[&[&str]] = &[$($area::NAMES),*];

        /// Adds every operation to `exports`.
        pub fn export(exports: &mut impl Exports) {
            $($area::export(exports);)*
        }
    };
}

areas!(diagnostics, astral, charset, labels, detect, percent, query, repair, text, validate);
