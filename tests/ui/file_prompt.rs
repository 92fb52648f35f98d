use promptfile::{Prompt, prompt};

prompt!(P0 = "bad/empty.md");
prompt!(P1 = "bad/invalid-yaml.md");
prompt!(P2 = "bad/latin1.md");
prompt!(P3 = "bad/unclosed.prompt.md");
prompt!(P4 = "bad/flary.prompt.md");
prompt!(P5 = "bad/relurpify.prompt");
prompt!(P6 = "bad/settings.prompt");
prompt!(P7 = "bad/roles.prompt");
prompt!(P8 = "bad/dotprompt.prompt");
prompt!(P9 = "bad/bare.prompt");
prompt!(P10 = "bad/jinja.liquid");
prompt!(P11 = "bad/unclosed.liquid");
prompt!(P12 = "bad/types.liquid");
prompt!(P13 = "bad/cycle.liquid");
prompt!(P14 = "bad/deep.liquid");
prompt!(P15 = "bad/emtpy.md");
prompt!(P16 = "../../../outside.md");
prompt!(P17 = "twin");
prompt!(P18 = "file_derive.rs");

fn main() {
    // Nothing more is reported where a broken prompt is used.
    let _: String = P0 { anything: 1 }.render();
    let _ = (P1.messages(), P2::INFO.id);
}
