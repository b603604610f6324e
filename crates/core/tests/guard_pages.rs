//! Kernels stay inside their slices: here a byte before or after one is an unmapped page.

#![cfg(unix)]
#![allow(unsafe_code)]

mod checks;

use bianma_core::simd::percent::{self, EscapeRules, UnescapeRules};
use bianma_core::simd::table::{self, ByteTable, CodeTable};
use bianma_core::simd::{AsciiSet, KERNEL_SLACK, Progress, ascii, double_byte, scan, utf};

/// A multiple of every page size in use.
const PAGE: usize = 1 << 16;

/// A page between two that cannot be touched.
fn allocate_guarded_page<T>() -> &'static mut [T] {
    // SAFETY: the mapping is new and never freed, and its zeros are valid bytes and units.
    unsafe {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
        let start = libc::mmap(std::ptr::null_mut(), 3 * PAGE, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(start, libc::MAP_FAILED);
        assert_eq!(libc::mprotect(start.add(PAGE), PAGE, libc::PROT_READ | libc::PROT_WRITE), 0);
        std::slice::from_raw_parts_mut(start.add(PAGE).cast(), PAGE / size_of::<T>())
    }
}

/// Runs `kernel` on every length of each pattern, against both guard pages, with every output capacity.
fn assert_stays_in_bounds<I: Copy + 'static, O: 'static>(
    patterns: &[Vec<I>],
    kernel: impl Fn(&[I], &mut [O]) -> Progress,
) {
    let (input, output) = (allocate_guarded_page::<I>(), allocate_guarded_page::<O>());
    checks::run_at_every_level(|level| {
        let mut total = 0;
        for pattern in patterns {
            input.iter_mut().zip(pattern.iter().cycle()).for_each(|(slot, value)| *slot = *value);
            for (len, capacity) in (0..200).flat_map(|len| {
                (0..KERNEL_SLACK + 600).step_by(19).map(move |capacity| (len, capacity + len % 19))
            }) {
                let (input_end, output_end) = (input.len() - len, output.len() - capacity);
                let at_start = kernel(&input[..len], &mut output[..capacity]);
                let at_end = kernel(&input[input_end..], &mut output[output_end..]);
                for Progress { read, written } in [at_start, at_end] {
                    assert!(read <= len && written <= capacity, "{level}: {len} into {capacity}");
                    total += read;
                }
            }
        }
        assert!(total > 0 || level == "scalar", "the kernel never ran at {level}");
    });
}

fn create_byte_patterns() -> Vec<Vec<u8>> {
    ["a", "%E4", "é", "中😀", "-\0\0\0", "\0\0\0-"].map(|text| text.into()).into()
}

fn create_unit_patterns() -> Vec<Vec<u16>> {
    ["a", "%E4", "é", "中", "😀"].map(|text| text.encode_utf16().collect()).into()
}

const LETTERS: AsciiSet = AsciiSet::range(b'a', b'z');

#[test]
fn percent_kernels() {
    let escape = EscapeRules { keep: LETTERS, space_as_plus: true, lowercase: false };
    let unescape = UnescapeRules { keep_escaped: LETTERS, plus_as_space: true, strict: false };
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| {
        percent::escape_bytes(&escape, src, dst)
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| {
        percent::escape_text(&escape, src, dst)
    });
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| {
        percent::unescape(&unescape, src, dst)
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| {
        percent::unescape(&unescape, src, dst)
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| {
        percent::unescape_ascii(&unescape, src, dst)
    });
}

#[test]
fn unicode_kernels() {
    assert_stays_in_bounds(&create_byte_patterns(), utf::decode_utf8::<true>);
    assert_stays_in_bounds(&create_unit_patterns(), utf::encode_utf8::<true>);
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| ascii::widen(&LETTERS, src, dst));
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| ascii::narrow(&LETTERS, src, dst));
    assert_stays_in_bounds(&create_unit_patterns(), ascii::narrow_latin1);
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| {
        utf::decode_utf16(true, Some(&mut 0), src, dst)
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| utf::encode_utf16(true, src, dst));
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| utf::decode_utf32(true, src, dst));
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| utf::encode_utf32(true, src, dst));
}

#[test]
fn table_kernels() {
    let single = ByteTable::new(std::array::from_fn(|byte| byte as u16));
    let codes =
        CodeTable::new(vec![0xD0D6; 0x10000].try_into().unwrap(), true).with_main_script(&[0xE9]);
    let leads = [(0x81, 0xFE); 2];
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| {
        table::decode_single_byte(&single, None, src, dst)
    });
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| {
        double_byte::decode(&leads, &[0x4E2Du16; _], src, dst)
    });
    let entries = &[double_byte::to_utf8_entry('中'); _];
    let utf8 = double_byte::Utf8Mapping { units: &[0x4E2D; _], entries };
    assert_stays_in_bounds(&create_byte_patterns(), |src, dst| {
        double_byte::decode(&leads, &utf8, src, dst)
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, dst| {
        table::encode(&codes, Some(b'?'), src, dst)
    });
}

#[test]
fn scans() {
    let found = |read| Progress { read, written: 0 };
    assert_stays_in_bounds(&create_byte_patterns(), |src, _: &mut [u8]| {
        found(scan::ascii_len(src))
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, _: &mut [u8]| {
        found(scan::ascii_len(src))
    });
    assert_stays_in_bounds(&create_unit_patterns(), |src, _: &mut [u8]| {
        found(scan::len_before_surrogate_or(0x26, src))
    });
}
