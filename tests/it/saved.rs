//! Files as people save them.

use promptfile::Template;
use serde_json::json;

const FILES: [(&str, &str); 5] = [
    ("a.md", "---\ndescription: A\n---\nOne\n{{name}}\n"),
    ("a.prompt.md", "---\ninput:\n  name: string\n---\nOne\n{{name}}\n"),
    ("a.liquid", "---\ndescription: A\n---\nOne\n{{ name }}\n"),
    ("a.prompt", "---\nprovider: openai\nmodel: m\n---\n<user>\nOne\n{{ name }}\n</user>\n"),
    ("a.prompt", "---\nschema framework.prompt/v2\nid a\nvar name = \"x\"\n---\nOne\n{name}\n"),
];

#[test]
fn line_ends_a_byte_order_mark_and_letter_case_change_nothing() {
    let read = |path: &str, text: &str| {
        let template = Template::parse(path, text).unwrap_or_else(|error| panic!("{error}"));
        template.messages(&json!({ "name": "Ada" })).unwrap()
    };
    for (path, text) in FILES {
        let clean = read(path, text);
        assert!(clean[0].content.contains("One\nAda"), "{clean:?}");
        assert_eq!(read(&path.to_uppercase(), text), clean, "{path}");
        for saved in
            [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{text}")]
        {
            assert_eq!(read(path, &saved), clean, "{saved:?}");
        }
    }
}
