use promptfile::Prompt;

#[derive(Prompt)]
#[prompt("bad/empty.md")]
struct P0;

#[derive(Prompt)]
#[prompt("bad/invalid-yaml.md")]
struct P1;

#[derive(Prompt)]
#[prompt("bad/latin1.md")]
struct P2;

#[derive(Prompt)]
#[prompt("bad/unclosed.prompt.md")]
struct P3;

#[derive(Prompt)]
#[prompt("bad/flary.prompt.md")]
struct P4;

#[derive(Prompt)]
#[prompt("bad/relurpify.prompt")]
struct P5;

#[derive(Prompt)]
#[prompt("bad/settings.prompt")]
struct P6;

#[derive(Prompt)]
#[prompt("bad/roles.prompt")]
struct P7;

#[derive(Prompt)]
#[prompt("bad/dotprompt.prompt")]
struct P8;

#[derive(Prompt)]
#[prompt("bad/bare.prompt")]
struct P9;

#[derive(Prompt)]
#[prompt("bad/jinja.liquid")]
struct P10;

#[derive(Prompt)]
#[prompt("bad/unclosed.liquid")]
struct P11;

#[derive(Prompt)]
#[prompt("bad/types.liquid")]
struct P12;

#[derive(Prompt)]
#[prompt("bad/cycle.liquid")]
struct P13;

#[derive(Prompt)]
#[prompt("bad/deep.liquid")]
struct P14;

#[derive(Prompt)]
#[prompt("bad/emtpy.md")]
struct P15;

#[derive(Prompt)]
#[prompt("../../../outside.md")]
struct P16;

#[derive(Prompt)]
#[prompt("twin")]
struct P17;

#[derive(Prompt)]
#[prompt("file_derive.rs")]
struct P18;

fn main() {
    let _: String = P0.render();
}
