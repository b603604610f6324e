use crate::call::{Call, operations};
use crate::error::EngineResult;
use crate::host::Host;

operations! {
    "triggerPanic" => trigger_panic,
}

/// Panics after writing some output. No input causes a panic, so the test of recovery needs this.
fn trigger_panic<H: Host>(call: Call<H>, []: [H::Value; 0]) -> EngineResult<H::Value> {
    call.buffers.bytes_out.extend(b"partial output")?;
    panic!("triggerPanic was called")
}
