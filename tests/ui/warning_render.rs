#![deny(deprecated)]

use promptfile::render;

fn main() {
    let _: String = render!("warned/lookalike.md");
    let _: String = render!("warned/late.prompt.md");
    let _: String = render!("warned/unused.prompt");
    let _: String = render!("warned/skills.liquid");
    let _: String = render!("warned/jinja.liquid");
    let _: String = render!("warned/roles.md");
    let _: String = render!("good/tested.liquid", docs = ["a"]);
    let _: String = render!("good/tested.liquid", docs = ["a"], doc = None, verbose = None);
}
