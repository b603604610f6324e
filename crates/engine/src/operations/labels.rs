//! Label lookups.

use crate::call::{Call, operations};
use crate::error::EngineResult;
use crate::host::Host;
use bianma_core::charset::labels;

operations! {
    "findEncodingName" => find_encoding_name,
    "findStandardName" => find_standard_name,
    "normalizeLabel" => normalize_label,
    "listLabels" => list_labels,
}

/// Returns the name of the encoding, or an empty string for an unknown `label`.
fn find_encoding_name<H: Host>(
    call: Call<H>,
    [label, is_declared]: [H::Value; 2],
) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let find =
        if host.read_number(is_declared)? == 0 { labels::name } else { labels::declared_name };
    let name = find(host.read_text(label, &mut buffers.text_in)?);
    buffers.bytes_out.extend(name.unwrap_or_default().as_bytes())?;
    host.emit_ascii(buffers)
}

/// Returns the Encoding Standard's name, or an empty string if `label` is not one of its labels.
fn find_standard_name<H: Host>(call: Call<H>, [label]: [H::Value; 1]) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let name = labels::standard_name(host.read_text(label, &mut buffers.text_in)?);
    buffers.bytes_out.extend(name.unwrap_or_default().as_bytes())?;
    host.emit_ascii(buffers)
}

/// Returns the lookup key of `label`, or `label` itself if it has none.
fn normalize_label<H: Host>(call: Call<H>, [label]: [H::Value; 1]) -> EngineResult<H::Value> {
    let Call { host, buffers, .. } = call;
    let Some(key) = labels::key(host.read_text(label, &mut buffers.text_in)?) else {
        return Ok(label);
    };
    buffers.bytes_out.extend(key.as_bytes())?;
    host.emit_ascii(buffers)
}

/// Returns a line for each encoding, sorted: its name, then its other labels.
fn list_labels<H: Host>(call: Call<H>, []: [H::Value; 0]) -> EngineResult<H::Value> {
    let mut lines: Vec<_> = labels::all()
        .map(|(name, aliases)| format!("{name} {aliases}").trim_end().to_owned())
        .collect();
    lines.sort_unstable();
    call.buffers.bytes_out.extend(lines.join("\n").as_bytes())?;
    call.host.emit_ascii(call.buffers)
}
