use promptfile::render;

fn main() {
    let _: String = render!("bad/empty.md");
    let _: String = render!("bad/invalid-yaml.md");
    let _: String = render!("bad/latin1.md");
    let _: String = render!("bad/unclosed.prompt.md");
    let _: String = render!("bad/flary.prompt.md");
    let _: String = render!("bad/relurpify.prompt");
    let _: String = render!("bad/settings.prompt");
    let _: String = render!("bad/roles.prompt");
    let _: String = render!("bad/dotprompt.prompt");
    let _: String = render!("bad/bare.prompt");
    let _: String = render!("bad/jinja.liquid");
    let _: String = render!("bad/unclosed.liquid");
    let _: String = render!("bad/types.liquid");
    let _: String = render!("bad/cycle.liquid");
    let _: String = render!("bad/deep.liquid");
    let _: String = render!("bad/emtpy.md");
    let _: String = render!("../../../outside.md");
    let _: String = render!("twin");
    let _: String = render!("file_derive.rs");
}
