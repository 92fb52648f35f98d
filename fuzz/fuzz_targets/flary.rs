//! `.prompt.md` files.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| promptfile_fuzz::check("a.prompt.md", text, Vec::new()));
