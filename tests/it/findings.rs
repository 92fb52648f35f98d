//! Each limit that bounds time or memory, from both sides, and faults that fuzzing found.

use prompt_syntax::limits;
use promptfile::{ErrorKind, Template};
use serde_json::{Value, json};

const MODEL: &str = "---\nprovider: p\nmodel: m\n";

fn each(count: usize, unit: impl Fn(usize) -> String) -> String {
    (0..count).map(unit).collect()
}

#[track_caller]
fn assert_refused(name: &str, source: &str, limit: &str) {
    let error = Template::parse(name, source).unwrap_err();
    assert!(error.to_string().contains(&format!("limit of {limit}")), "{error}");
}

#[test]
fn many_errors_are_the_first_few_and_a_count() {
    let error = Template::parse("a.liquid", &"{% endif %}\n".repeat(200_000)).unwrap_err();
    assert_eq!(error.diagnostics().len(), limits::SHOWN);
    assert!(error.to_string().ends_with("a.liquid: and 199980 more errors"), "{error}");
}

#[test]
fn a_file_with_another_extension_is_suggested_before_a_near_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["reply.md", "reply2.liquid"] {
        std::fs::write(folder.path().join(name), "Hi").unwrap();
    }
    let error = Template::load(folder.path(), "reply2.md").unwrap_err();
    assert_eq!(error.diagnostics()[0].help, "did you mean `reply2.liquid`?");
}

#[test]
fn the_build_helper_formats_the_deepest_prompt_whatever_stack_its_caller_has() {
    let folder = tempfile::tempdir().unwrap();
    let depth = limits::NESTING - 1;
    let source = "{% for a in a %}".repeat(depth) + "{{ a }}" + &"{% endfor %}".repeat(depth);
    std::fs::write(folder.path().join("deep.liquid"), source).unwrap();
    let generated = prompt_build::Builder::new().folder(".").generate(folder.path(), None);
    assert_eq!(generated.sidecars[0].code.matches(" for __a").count(), depth);
}

#[test]
fn the_marks_of_a_relurpify_body_are_limited() {
    let body = "[".repeat(limits::COMMONMARK_MARKS);
    let source = format!("---\nschema framework.prompt/v2\nid a\n---\nHi {body}");
    let text = Template::parse("a.prompt", &source).unwrap().render(&json!({})).unwrap();
    assert!(text == format!("Hi {body}"));
    assert_refused("a.prompt", &(source + "\n"), "1000000 punctuation marks");
}

#[test]
fn the_largest_file_is_read() {
    let text = "a".repeat(limits::FILE_BYTES);
    assert_refused("a.md", &format!("{text}a"), "8 MiB");
    assert!(prompt_syntax::Markdown::split("a.md", &text).is_ok_and(|file| file.body == text));
}

#[test]
fn a_path_has_a_longest_length() {
    let name = "a".repeat(limits::PATH_BYTES);
    let template = Template::parse("a.md", &format!("{{{{{name}}}}}")).unwrap();
    assert_eq!(template.render(&json!({ &name: 1 })).unwrap(), "1");
    assert_refused("a.prompt.md", &format!("{{{{{name}.b}}}}"), "1024 bytes");
}

#[test]
fn members_that_assignments_multiply_are_counted() {
    let sources = each(60, |n| format!("{{% assign a = v{n} %}}"));
    let reads = each(2000, |n| format!("{{{{ a.m{n} }}}}"));
    assert_refused("a.liquid", &(sources + &reads), "100000 variables");
}

#[test]
fn steps_of_a_path_count_as_terms() {
    let text = format!("{{{{a{}}}}}", ".b".repeat(60)).repeat(9000);
    assert_refused("a.prompt.md", &text, "500000");
    assert_refused("a.liquid", &text, "500000");
}

#[test]
fn copies_of_long_text_are_paid_for() {
    let long = "x".repeat(200_000);
    let default = format!("---\nschema framework.prompt/v2\nid a\nvar a = \"{long}\"\n---\n");
    let options = format!("{MODEL}messageOptions: {{a: {{p: {{k: {long}}}}}}}\n---\n");
    for (name, opening, unit, closing) in [
        ("a.prompt", default, "{a}", ""),
        ("a.prompt", options, "<user options=\"a\">a</user>", ""),
        ("a.prompt", format!("{MODEL}providerOptions:\n  ? {long}\n  : ["), "1,", "]\n---\na"),
        ("a.liquid", format!("{{% for a in '{long}' %}}"), "{{ forloop.name }}", "{% endfor %}"),
    ] {
        let repeated = |count| format!("{opening}{}{closing}", unit.repeat(count));
        Template::parse(name, &repeated(10)).unwrap();
        assert_refused(name, &repeated(400), "64000000 steps");
    }
}

#[test]
fn a_large_subject_of_case_still_matches() {
    let path = ".b".repeat(40);
    let source = format!("{{% case a{path} %}}{{% when 1 %}}one{{% when 2 %}}two{{% endcase %}}");
    let value = (0..40).fold(json!(2), |inner, _| json!({ "b": inner }));
    let template = Template::parse("a.liquid", &source).unwrap();
    assert_eq!(template.render(&json!({ "a": value })).unwrap(), "two");
}

#[test]
fn a_wide_object_is_checked_member_by_member() {
    let template =
        Template::parse("a.prompt.md", &each(20, |n| format!("{{{{a.m{n}}}}}"))).unwrap();
    let members = |count| (0..count).map(|n| (format!("m{n}"), n)).collect::<Value>();
    assert_eq!(template.render(&json!({ "a": members(20) })).unwrap(), each(20, |n| n.to_string()));
    let error = template.render(&json!({ "a": members(19) })).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingPlaceholder);
    assert!(error.to_string().contains("`a.m19`"), "{error}");
}

#[test]
fn a_huge_range_may_be_left_early_more_than_once() {
    let source = "{% for i in (1..2) %}{% for j in (1..99999999999) %}{{ j }}{% break %}{% endfor %}{% endfor %}";
    assert_eq!(Template::parse("a.liquid", source).unwrap().render(&()).unwrap(), "11");
}
