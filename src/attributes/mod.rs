//! Copies ACLs and extended attributes for the command line, since Node has no API for them.

#[cfg(target_os = "macos")]
mod macos;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use napi_derive::napi;

/// Gives the file at the path `target` the extended attributes of the file at `source`: on Linux
/// they include its ACL, and on Windows they are its alternate data streams. With `is_replacement`,
/// `target` is about to be renamed onto `source`, so it gets exactly that file's ACL and attributes.
#[napi]
pub fn copy_extended_attributes(
    source: &[u8],
    target: &[u8],
    is_replacement: bool,
) -> napi::Result<()> {
    platform::copy_attributes(source, target, is_replacement)
        .map_err(|error| napi::Error::from_reason(error.to_string()))
}
