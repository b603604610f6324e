//! The module's exports. JavaScript never calls one while another is running.

#![allow(unsafe_code)]

use crate::host::{Value, Wasm};
use bianma_core::simd::SimdLevel;
use bianma_engine::operations::{self, ShortOutput};
use bianma_engine::protocol::SharedState;
use bianma_engine::{Buffers, Call, Exports, Invocation, Operation, OperationFn};

/// The state of the module. JavaScript sees the shared state at its address.
#[repr(C)]
pub struct Instance {
    shared: SharedState,
    buffers: Buffers,
    operations: Vec<fn(&mut Instance) -> i32>,
}

impl Exports for Instance {
    fn add<O: Operation>(&mut self, _: &'static str) {
        self.operations.push(|instance| O::run(instance));
    }
}

impl<'call> Invocation for &'call mut Instance {
    type Host = Wasm<'call>;
    type Output = i32;

    fn invoke<const N: usize>(self, function: impl OperationFn<Wasm<'call>, N>) -> i32 {
        let Instance { shared, buffers, .. } = self;
        let call = Call { host: &mut Wasm::default(), shared, buffers };
        let result = function(call, std::array::from_fn(Value::from_index));
        buffers.recycle_inputs();
        buffers.recycle_outputs();
        result.map(Value::into_index).unwrap_or_else(|error| {
            shared.common.report_error(error);
            -1
        })
    }
}

/// Creates the instance, which is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn start() -> &'static mut Instance {
    SimdLevel::supported().last().expect("there is a scalar level").activate();
    // SAFETY: any bits are a valid shared state.
    let shared = unsafe { std::mem::zeroed() };
    let mut instance = Instance { shared, buffers: Buffers::default(), operations: Vec::new() };
    operations::export(&mut instance);
    Box::leak(Box::new(instance))
}

/// Runs the operation at `index` in the protocol. Returns the index of its result, or -1 if it failed.
#[unsafe(no_mangle)]
pub extern "C" fn run(instance: &mut Instance, index: usize) -> i32 {
    instance.operations[index](instance)
}

/// Runs [`operations::escape_short_text`], which calls no import. Returns the length of the output
/// in `short_output`, 0 if it equals the input, or -1 if it failed.
#[unsafe(export_name = "escapeShortText")]
pub extern "C" fn escape_short_text(instance: &mut Instance, len: usize, is_ascii: u32) -> i32 {
    match operations::escape_short_text(&mut instance.shared.percent, len, is_ascii != 0) {
        Some(ShortOutput::Escaped(ascii)) => ascii.len() as i32,
        Some(ShortOutput::Unchanged) => 0,
        None => -1,
    }
}

/// Runs [`operations::escape_copied_text`]. Returns as [`escape_short_text`] does.
#[unsafe(export_name = "escapeCopiedText")]
pub extern "C" fn escape_copied_text(instance: &mut Instance) -> i32 {
    operations::escape_copied_text(&mut instance.shared.percent)
        .map_or(-1, |ascii| ascii.len() as i32)
}

/// Runs [`operations::unescape_short_text`]. Returns the length of the output, or -1 if it failed.
#[unsafe(export_name = "unescapeShortText")]
pub extern "C" fn unescape_short_text(instance: &mut Instance, len: usize) -> i32 {
    operations::unescape_short_text(&mut instance.shared.percent, len)
        .map_or(-1, |text| text.len() as i32)
}
