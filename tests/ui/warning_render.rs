#![deny(deprecated)]

use promptfile::render;

fn main() {
    let _: String = render!("warned/lookalike.md");
    let _: String = render!("warned/late.prompt.md");
    let _: String = render!("warned/unused.prompt");
    let _: String = render!("warned/skills.liquid");
}
