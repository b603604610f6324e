//! Extended attributes, which on Linux include the ACL.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;

/// The kernel computes these from a file's contents and inode, so they are invalid on another file.
const INTEGRITY_ATTRIBUTES: [&str; 2] = ["security.ima", "security.evm"];

/// A symbolic link is followed at `source` only.
pub fn copy_attributes(source: &[u8], target: &[u8], is_replacement: bool) -> io::Result<()> {
    let (source, target) = (OsStr::from_bytes(source), OsStr::from_bytes(target));
    let names = collect_names(xattr::list_deref(source))?;
    if is_replacement {
        for name in collect_names(xattr::list(target))? {
            if !names.contains(&name) {
                xattr::remove(target, name)?;
            }
        }
    }
    for name in names {
        // Setting a security label can be forbidden even if its value stays the same.
        if let Some(value) = xattr::get_deref(source, &name)?
            && xattr::get(target, &name)?.as_ref() != Some(&value)
        {
            xattr::set(target, &name, &value)?;
        }
    }
    // Last, because an ACL can forbid writing attributes.
    #[cfg(target_os = "macos")]
    if is_replacement {
        super::macos::copy_acl(source, target)?;
    }
    Ok(())
}

fn collect_names(listing: io::Result<xattr::XAttrs>) -> io::Result<Vec<OsString>> {
    match listing {
        Ok(names) => Ok(names
            .filter(|name| INTEGRITY_ATTRIBUTES.iter().all(|known| name != known))
            .collect()),
        Err(error) if error.kind() == ErrorKind::Unsupported => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}
