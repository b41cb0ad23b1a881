#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(gamehost_fuzz::online::peer(bytes)));
