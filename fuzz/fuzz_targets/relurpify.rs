//! `.prompt` files of statements. The input is what follows the fixed first lines.

#![no_main]

libfuzzer_sys::fuzz_target!(|rest: &str| {
    let text = format!("---\nschema framework.prompt/v2\n{rest}");
    promptfile_fuzz::check("a.prompt", &text, Vec::new());
});
