//! macOS stores an ACL apart from the extended attributes. copyfile(3) is not used for it, because
//! that drops inherited entries, and reports success when it cannot set the ACL.

#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_uint, c_void};
use std::io;
use std::os::unix::ffi::OsStrExt;

// From <sys/acl.h> and <sys/unistd.h>. The libc crate has none of these.
const ACL_TYPE_EXTENDED: c_uint = 0x100;
const DELETE_OK: c_int = 1 << 12;

unsafe extern "C" {
    safe fn acl_init(entry_count: c_int) -> *mut c_void;
    fn acl_get_file(path: *const c_char, acl_type: c_uint) -> *mut c_void;
    fn acl_set_file(path: *const c_char, acl_type: c_uint, acl: *mut c_void) -> c_int;
    fn acl_free(acl: *mut c_void) -> c_int;
}

/// Owns an `acl_t`, which is not null.
struct Acl(*mut c_void);

impl Acl {
    fn from_result(pointer: *mut c_void) -> io::Result<Self> {
        if pointer.is_null() { Err(io::Error::last_os_error()) } else { Ok(Self(pointer)) }
    }

    /// Returns `None` if the file has no ACL, or its file system supports none.
    fn read(path: &CStr) -> io::Result<Option<Self>> {
        // SAFETY: `path` ends in a NUL.
        match Self::from_result(unsafe { acl_get_file(path.as_ptr(), ACL_TYPE_EXTENDED) }) {
            Ok(acl) => Ok(Some(acl)),
            Err(error) => match error.raw_os_error() {
                Some(libc::ENOENT | libc::ENOTSUP | libc::EOPNOTSUPP) => Ok(None),
                _ => Err(error),
            },
        }
    }

    fn write(&self, path: &CStr) -> io::Result<()> {
        // SAFETY: `path` ends in a NUL, and `self` owns a valid ACL.
        check_status(unsafe { acl_set_file(path.as_ptr(), ACL_TYPE_EXTENDED, self.0) })
    }
}

impl Drop for Acl {
    fn drop(&mut self) {
        // SAFETY: the C library allocated it, and it is freed once.
        unsafe { acl_free(self.0) };
    }
}

fn check_status(status: c_int) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Gives `target` exactly the ACL of `source`, which may be none.
pub fn copy_acl(source: &OsStr, target: &OsStr) -> io::Result<()> {
    let (source, target) = (CString::new(source.as_bytes())?, CString::new(target.as_bytes())?);
    if let Some(acl) = Acl::read(&source)? {
        // With an ACL that forbids deletion, `target` could be neither renamed nor removed.
        // SAFETY: `source` ends in a NUL.
        check_status(unsafe { libc::access(source.as_ptr(), DELETE_OK) })?;
        acl.write(&target)
    } else if Acl::read(&target)?.is_some() {
        Acl::from_result(acl_init(0))?.write(&target)
    } else {
        Ok(())
    }
}
