#![deny(deprecated)]

use promptfile::Prompt;

#[derive(Prompt)]
#[prompt("warned/lookalike.md")]
struct P0;

#[derive(Prompt)]
#[prompt("warned/late.prompt.md")]
struct P1;

#[derive(Prompt)]
#[prompt("warned/unused.prompt")]
struct P2;

#[derive(Prompt)]
#[prompt("warned/skills.liquid")]
struct P3;

#[derive(Prompt)]
#[prompt("good/tested.liquid")]
struct LeftOut {
    docs: Vec<String>,
}

#[derive(Prompt)]
#[prompt("good/tested.liquid", allow("left-out"))]
struct Allowed {
    docs: Vec<String>,
}

fn main() {
    let _: String = P0.render();
}
