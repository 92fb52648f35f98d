//! `.md` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| promptfile_fuzz::check("a.md", text, Vec::new()));
