//! Alternate data streams, file attributes and the security descriptor. ReplaceFileW would keep
//! them too, but it is not atomic: it can fail after it has removed the original.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::ptr::null_mut;
use windows_sys::Win32::Foundation::{
    ERROR_HANDLE_EOF, ERROR_INSUFFICIENT_BUFFER, ERROR_INVALID_FUNCTION, ERROR_INVALID_PARAMETER,
    ERROR_NOT_SUPPORTED, INVALID_HANDLE_VALUE, WIN32_ERROR,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, GROUP_SECURITY_INFORMATION, GetFileSecurityW,
    GetSecurityDescriptorControl, OWNER_SECURITY_INFORMATION, SE_DACL_AUTO_INHERIT_REQ,
    SE_DACL_AUTO_INHERITED, SetFileSecurityW, SetSecurityDescriptorControl,
};
use windows_sys::Win32::Storage::FileSystem::{
    DELETE, FILE_ATTRIBUTE_ENCRYPTED, FILE_ATTRIBUTE_HIDDEN, FILE_ATTRIBUTE_NOT_CONTENT_INDEXED,
    FILE_ATTRIBUTE_SYSTEM, FindClose, FindFirstStreamW, FindNextStreamW, FindStreamInfoStandard,
    SetFileAttributesW, WIN32_FIND_STREAM_DATA,
};
use windows_sys::core::BOOL;

const COPIED_FLAGS: u32 =
    FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
const SECURITY_PARTS: u32 =
    OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
/// What a file system without streams or without ACLs returns.
const UNSUPPORTED_ERRORS: [WIN32_ERROR; 3] =
    [ERROR_INVALID_FUNCTION, ERROR_INVALID_PARAMETER, ERROR_NOT_SUPPORTED];

/// The paths are UTF-8. As with Windows' own copy, a new file keeps its directory's ACL.
pub fn copy_attributes(source: &[u8], target: &[u8], is_replacement: bool) -> io::Result<()> {
    let source = str::from_utf8(source).map_err(io::Error::other)?;
    let target = str::from_utf8(target).map_err(io::Error::other)?;
    for stream_name in list_alternate_streams(source)? {
        let [from, to] = [source, target].map(|path| {
            let mut stream_path = OsString::from(path);
            stream_path.push(&stream_name);
            stream_path
        });
        io::copy(&mut File::open(from)?, &mut File::create(to)?)?;
    }
    if is_replacement {
        copy_flags(source, target)?;
        copy_security(source, target)?;
    }
    Ok(())
}

fn to_wide(path: &str) -> Vec<u16> {
    path.encode_utf16().chain([0]).collect()
}

fn check_status(status: BOOL) -> io::Result<()> {
    if status == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn has_code(error: &io::Error, codes: &[WIN32_ERROR]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code.cast_unsigned()))
}

/// Returns names of the form `:name:$DATA`.
fn list_alternate_streams(path: &str) -> io::Result<Vec<OsString>> {
    let path = to_wide(path);
    let mut data = WIN32_FIND_STREAM_DATA::default();
    // SAFETY: `path` ends in a NUL, and `data` is the structure of this information level.
    let search = unsafe {
        FindFirstStreamW(path.as_ptr(), FindStreamInfoStandard, (&raw mut data).cast(), 0)
    };
    if search == INVALID_HANDLE_VALUE {
        let error = io::Error::last_os_error();
        let is_empty =
            has_code(&error, &[ERROR_HANDLE_EOF]) || has_code(&error, &UNSUPPORTED_ERRORS);
        return if is_empty { Ok(Vec::new()) } else { Err(error) };
    }
    let mut names = Vec::new();
    let error = loop {
        let length = data.cStreamName.iter().take_while(|&&unit| unit != 0).count();
        names.push(OsString::from_wide(&data.cStreamName[..length]));
        // SAFETY: `search` is open, and `data` is the same structure.
        let status = unsafe { FindNextStreamW(search, (&raw mut data).cast()) };
        if let Err(error) = check_status(status) {
            break error;
        }
    };
    // SAFETY: `search` is open, and is not used again.
    unsafe { FindClose(search) };
    // This is the file's contents.
    names.retain(|name| name != "::$DATA");
    if has_code(&error, &[ERROR_HANDLE_EOF]) { Ok(names) } else { Err(error) }
}

fn copy_flags(source: &str, target: &str) -> io::Result<()> {
    let source_flags = fs::metadata(source)?.file_attributes();
    let target_flags = fs::metadata(target)?.file_attributes();
    if source_flags & !target_flags & FILE_ATTRIBUTE_ENCRYPTED != 0 {
        return Err(io::Error::other("it is encrypted, and a new file in its directory is not"));
    }
    let flags = (target_flags & !COPIED_FLAGS) | (source_flags & COPIED_FLAGS);
    if flags == target_flags {
        return Ok(());
    }
    // SAFETY: the path ends in a NUL.
    check_status(unsafe { SetFileAttributesW(to_wide(target).as_ptr(), flags) })
}

/// Returns a self-relative security descriptor, in words for its alignment. It is empty if the file
/// system has no ACLs.
fn read_security(path: &str) -> io::Result<Vec<u32>> {
    let path = to_wide(path);
    let mut descriptor = Vec::<u32>::new();
    loop {
        let mut length = size_of_val(descriptor.as_slice()) as u32;
        let buffer = if length == 0 { null_mut() } else { descriptor.as_mut_ptr().cast() };
        // SAFETY: `path` ends in a NUL, and `buffer` has `length` bytes.
        let status =
            unsafe { GetFileSecurityW(path.as_ptr(), SECURITY_PARTS, buffer, length, &mut length) };
        match check_status(status) {
            Ok(()) => return Ok(descriptor),
            Err(error) if has_code(&error, &UNSUPPORTED_ERRORS) => return Ok(Vec::new()),
            Err(error) if has_code(&error, &[ERROR_INSUFFICIENT_BUFFER]) => {
                descriptor.resize((length as usize).div_ceil(size_of::<u32>()), 0);
            }
            Err(error) => return Err(error),
        }
    }
}

/// SetNamedSecurityInfoW is not used, because it replaces the inherited entries with the
/// directory's, which differ for a file that was moved there.
fn copy_security(source: &str, target: &str) -> io::Result<()> {
    let mut words = read_security(source)?;
    if words.is_empty() || words == read_security(target)? {
        return Ok(());
    }
    // With a DACL that forbids deletion, `target` could be neither renamed nor removed.
    File::options().access_mode(DELETE).open(source)?;
    let (target, descriptor) = (to_wide(target), words.as_mut_ptr().cast());
    let (mut control, mut revision) = (0, 0);
    // SAFETY: `descriptor` is a valid security descriptor, and `target` ends in a NUL.
    unsafe {
        check_status(GetSecurityDescriptorControl(descriptor, &mut control, &mut revision))?;
        // Windows clears SE_DACL_AUTO_INHERITED unless this request accompanies it.
        if control & SE_DACL_AUTO_INHERITED != 0 {
            let request = SE_DACL_AUTO_INHERIT_REQ;
            check_status(SetSecurityDescriptorControl(descriptor, request, request))?;
        }
        // As on Unix, assigning another owner needs a privilege, and is optional.
        check_status(SetFileSecurityW(target.as_ptr(), SECURITY_PARTS, descriptor)).or_else(|_| {
            check_status(SetFileSecurityW(target.as_ptr(), DACL_SECURITY_INFORMATION, descriptor))
        })
    }
}
