use crate::call::{Call, operations};
use crate::error::EngineResult;
use crate::host::Host;
use crate::input::Input;
use crate::protocol::common::STRING_LIMIT;
use bianma_core::{Buf, Result, astral};

operations! {
    "escapeAstral" => escape,
    "unescapeAstral" => unescape,
}

fn escape<H: Host>(call: Call<H>, [text, lossless]: [H::Value; 2]) -> EngineResult<H::Value> {
    let lossless = call.host.read_number(lossless)? != 0;
    rewrite(call, text, astral::MAX_EXPANSION, |text, out| astral::escape(text, lossless, out))
}

fn unescape<H: Host>(call: Call<H>, [text]: [H::Value; 1]) -> EngineResult<H::Value> {
    rewrite(call, text, 1, astral::unescape)
}

#[inline(always)]
fn rewrite<H: Host>(
    Call { host, buffers, .. }: Call<H>,
    text: H::Value,
    max_expansion: usize,
    convert: impl Fn(&[u16], &mut Buf<u16>) -> Result<()>,
) -> EngineResult<H::Value> {
    let mut input = Input::read(host, text, max_expansion, &mut buffers.text_in)?;
    input.convert(host, STRING_LIMIT, &mut (), &mut buffers.text_out, |(), window, out| {
        let end =
            if window.is_last { window.items.len() } else { astral::find_window_end(window.items) };
        convert(&window.items[..end], out).map(|()| end)
    })?;
    // Escaping only lengthens and unescaping only shortens, so an equal length means no change.
    if input.as_slice().is_some_and(|units| units.len() == buffers.text_out.len()) {
        return Ok(text);
    }
    host.emit_text(buffers)
}
