#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gamehost_fuzz::checks::csv(bytes));
