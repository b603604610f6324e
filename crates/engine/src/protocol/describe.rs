//! Declares shared state and constants, and lists them for JavaScript's copy.

/// The shared state and constants of one group of operations.
pub struct Area {
    pub name: &'static str,
    /// In bytes, from the start of the shared state.
    pub offset: usize,
    pub fields: &'static [Field],
    pub constants: &'static [(&'static str, u32)],
}

/// A field of an area's shared state.
pub struct Field {
    pub name: &'static str,
    /// In bytes, from the start of its area.
    pub offset: usize,
    pub size: usize,
}

/// An area's `SharedState`. Each field is a whole number of words, and any bits are valid for it.
macro_rules! shared_state {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        #[repr(C, align(4))]
        pub struct SharedState {
            $($(#[$doc])* pub $field: $type,)*
        }

        $(const _: () = assert!(align_of::<$type>() <= 4 && size_of::<$type>() % 4 == 0, "padding");)*

        pub const FIELDS: &[super::describe::Field] = &[$(super::describe::Field {
            name: stringify!($field),
            offset: std::mem::offset_of!(SharedState, $field),
            size: size_of::<$type>(),
        }),*];
    };
}

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: u32 = $value;)*

        pub const CONSTANTS: &[(&str, u32)] = &[$((stringify!($name), $name)),*];
    };
}

pub(super) use {constants, shared_state};
