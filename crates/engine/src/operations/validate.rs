//! Validation of encoded input.

use crate::call::{Call, operations};
use crate::error::{EngineError, EngineResult};
use crate::host::Host;
use crate::input::Input;
use crate::protocol::common::Options;
use bianma_core::charset::{Decoder, TextSink};
use bianma_core::{Buf, Error};

operations! {
    "isWellFormed" => is_well_formed,
}

/// Returns 1 if all of `bytes` decodes without an error, and otherwise 0.
fn is_well_formed<H: Host>(
    call: Call<H>,
    [bytes, options]: [H::Value; 2],
) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let charset = Options(host.read_number(options)?).charset()?.charset();
    let (decoder, state) = (Decoder { charset, strip_bom: false }, &mut Default::default());
    let mut input = Input::read(host, bytes, 1, &mut buffers.bytes_in)?;
    let result = Buf::dry_run(u64::MAX, |out| {
        let mut sink = TextSink { out, replacement: None, malformed: 0 };
        input.for_each_window(host, |window| {
            decoder.decode(state, window.items, window.is_last, &mut sink)?;
            Ok(window.items.len())
        })
    });
    match result {
        Err(EngineError::Core(Error::Malformed { .. })) => host.emit_number(0),
        _ => result.and_then(|()| host.emit_number(1)),
    }
}
