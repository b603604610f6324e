#![no_main]

#[path = "../../crates/core/tests/checks/mod.rs"]
mod checks;

libfuzzer_sys::fuzz_target!(|data: &[u8]| checks::html::check_sniffing(data));
