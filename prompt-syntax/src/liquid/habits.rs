//! The Liquid for what people bring from Jinja and Handlebars.

use crate::filters;
use crate::suggest::closest;

const TAGS: [&str; 24] = [
    "assign",
    "break",
    "capture",
    "case",
    "comment",
    "continue",
    "cycle",
    "decrement",
    "echo",
    "else",
    "elsif",
    "endcapture",
    "endcase",
    "endfor",
    "endif",
    "endunless",
    "for",
    "if",
    "include",
    "increment",
    "liquid",
    "messages",
    "render",
    "unless",
];

pub(super) fn for_tag(name: &str) -> String {
    let liquid = match name {
        "elif" | "elseif" => Some("elsif"),
        "set" | "let" => Some("assign"),
        "endset" => Some("endcapture"),
        "each" | "foreach" => Some("for"),
        "macro" | "call" | "import" => Some("render"),
        "extends" | "layout" | "block" => Some("include"),
        _ => closest(name, TAGS),
    };
    liquid.map_or_else(
        || "put it between `{% raw %}` and `{% endraw %}` to keep it as text".to_owned(),
        |tag| format!("did you mean `{tag}`?"),
    )
}

pub(super) fn for_filter(name: &str) -> String {
    let liquid = match name {
        "upper" => Some("upcase"),
        "lower" => Some("downcase"),
        "trim" => Some("strip"),
        "length" | "len" | "count" => Some("size"),
        "tojson" | "dump" | "jsonify" => Some("json"),
        "title" => Some("capitalize"),
        "unique" => Some("uniq"),
        "selectattr" | "select" => Some("where"),
        "rejectattr" => Some("reject"),
        "striptags" => Some("strip_html"),
        "int" => Some("floor"),
        "d" => Some("default"),
        "e" => Some("escape"),
        "safe" | "raw" => return "remove it: values are never escaped".to_owned(),
        _ => closest(name, filters::ALL.iter().map(|filter| filter.name)),
    };
    liquid.map_or_else(
        || "compute the value in Rust and pass it in".to_owned(),
        |filter| format!("did you mean `{filter}`?"),
    )
}

/// The `forloop` property for one of Jinja's `loop`.
pub(super) fn for_loop_property(name: &str) -> Option<&str> {
    match name {
        "revindex" => Some("rindex"),
        "revindex0" => Some("rindex0"),
        "index" | "index0" | "first" | "last" | "length" => Some(name),
        _ => None,
    }
}

/// Help for having met `found` where it doesn't belong.
pub(super) fn for_syntax(found: &str) -> &'static str {
    match found {
        "(" => {
            "Liquid has no calls or grouping: a filter's arguments follow a colon, as in `join: \", \"`"
        }
        "is" => "write `{% if name %}` to test for a value, and `==` or `!=` to compare",
        "in" => "write `list contains item`",
        "if" => "write `{% if … %}` and `{% endif %}` around the output",
        "&" => "write `and`",
        "!" => "write `not`",
        "=" => "write `==` to compare",
        "+" | "-" | "*" | "/" | "%" => {
            "use the filters `plus`, `minus`, `times`, `divided_by` and `modulo`"
        }
        "~" => "use the filter `append`",
        "#" | ">" | "{" => {
            "this looks like Handlebars; Liquid has `{% if %}`, `{% for %}` and `{% include %}`"
        }
        _ => {
            "a name has no spaces and text goes in quotes; to keep braces as text, use `{% raw %}`"
        }
    }
}
