//! How a host finds and invokes the operations.

use crate::buffers::Buffers;
use crate::error::EngineResult;
use crate::host::Host;
use crate::protocol::SharedState;

/// The context of an operation, besides its arguments.
pub struct Call<'a, H> {
    /// Reads the arguments and emits the result.
    pub host: &'a mut H,
    /// Options and secondary results.
    pub shared: &'a mut SharedState,
    /// Empty when the operation starts.
    pub buffers: &'a mut Buffers,
}

/// One call from JavaScript, whose arguments have not been read yet.
pub trait Invocation {
    /// The host, which may borrow from the call.
    type Host: Host;
    /// What the host returns to JavaScript.
    type Output;

    /// Calls `function` with the first `N` arguments. If it fails, JavaScript gets `undefined` and
    /// finds the cause in the shared state.
    fn invoke<const N: usize>(self, function: impl OperationFn<Self::Host, N>) -> Self::Output;
}

/// The implementation of an operation with `N` arguments, for the host `H`.
pub trait OperationFn<H: Host, const N: usize>:
    FnOnce(Call<H>, [H::Value; N]) -> EngineResult<H::Value>
{
}

impl<H: Host, const N: usize, F> OperationFn<H, N> for F where
    F: FnOnce(Call<H>, [H::Value; N]) -> EngineResult<H::Value>
{
}

/// An operation, for any host. Being generic over the host, it cannot keep a value past the call.
pub trait Operation {
    /// Runs the operation on the arguments of `invocation`.
    fn run<I: Invocation>(invocation: I) -> I::Output;
}

/// Makes operations callable from JavaScript.
pub trait Exports {
    /// Exports `O` under `name`.
    fn add<O: Operation>(&mut self, name: &'static str);
}

/// Lists an area's operations under their JavaScript names.
macro_rules! operations {
    ($($name:literal => $function:ident,)*) => {
        pub const NAMES: &[&str] = &[$($name),*];

        pub fn export(exports: &mut impl $crate::call::Exports) {
            $({
                struct Export;
                impl $crate::call::Operation for Export {
                    #[inline(always)]
                    fn run<I: $crate::call::Invocation>(invocation: I) -> I::Output {
                        invocation.invoke($function::<I::Host>)
                    }
                }
                exports.add::<Export>($name);
            })*
        }
    };
}

pub(crate) use operations;
