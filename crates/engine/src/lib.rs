//! Each operation that JavaScript can call, written once for every [`Host`]. lib/engine/ is the
//! JavaScript side of the [`protocol`].
//!
//! No operation runs a caller's JavaScript, so no input can be detached during one. Both hosts also
//! reject re-entry into an operation.

mod buffers;
mod call;
mod error;
mod host;
mod input;
pub mod operations;
pub mod protocol;

pub use buffers::Buffers;
pub use call::{Call, Exports, Invocation, Operation, OperationFn};
pub use error::{EngineError, EngineResult};
pub use host::Host;
