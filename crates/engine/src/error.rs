use bianma_core::Error;

/// Why an operation failed. JavaScript creates the error, so that it belongs to the caller's realm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EngineError {
    /// A conversion failed.
    Core(Error),
    /// An argument violates the protocol, or the host failed because the thread is terminating.
    Argument,
    /// The operation panicked.
    Panic,
}

impl From<Error> for EngineError {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

/// The result of an operation, or of a call to the host.
pub type EngineResult<T> = Result<T, EngineError>;
