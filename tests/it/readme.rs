//! The README shows what the tests compile.

use std::fs;

fn read(path: &str) -> String {
    let text = fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.replace("\r\n", "\n")
}

#[test]
fn the_example_is_the_quickstart() {
    let (readme, program) = (read("README.md"), read("examples/quickstart/main.rs"));
    let (_, code) = program.split_once("\n\n").unwrap();
    assert!(readme.contains(&format!("```rust\n{code}```")));
    assert!(readme.contains(&read("examples/quickstart/slug.md")));
}
