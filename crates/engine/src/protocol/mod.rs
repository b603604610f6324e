//! What JavaScript and Rust agree on. `npm run protocol` generates JavaScript's copy.

pub mod charset;
pub mod common;
mod describe;
pub mod detect;
pub mod limits;
pub mod percent;
pub mod query;
pub mod repair;
pub mod text;

pub use describe::Area;

macro_rules! areas {
    ($($area:ident),*) => {
        /// Memory that JavaScript sees as an `Int32Array`: writing there is far cheaper than an
        /// argument, and reading there than a property. Any bits are valid.
        #[repr(C)]
        pub struct SharedState {
            $(pub $area: $area::SharedState,)*
        }

        /// The layout of [`SharedState`], for the generator.
        pub const AREAS: &[Area] = &[$(Area {
            name: stringify!($area),
            offset: std::mem::offset_of!(SharedState, $area),
            fields: $area::FIELDS,
            constants: $area::CONSTANTS,
        }),*];
    };
}

areas!(common, charset, percent, detect, query, repair, text);
