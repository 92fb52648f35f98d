//! `list`, `show` and `manifest`.

use snapbox::str;

use crate::sandbox::{ANSWER, GREET, PACKAGE, Sandbox};

#[test]
fn list_prints_a_table() {
    Sandbox::package().run("list").is(str![[r#"
status 0
-- stdout
ID              FORMAT     MODEL             VARIABLES               BYTES
greet           plain      -                 name, extra?            27
mail.reply      relurpify  -                 tone?                   114
review@v1       output     claude-haiku-4-5  files                   169
support/answer  flary      openai/gpt-5      customer, orders, tone  226
"#]]);
}

#[test]
fn list_filters_by_every_tag() {
    let sandbox = Sandbox::package();
    sandbox.run("list --tag mail --tag short --json").is(str![[r#"
status 0
-- stdout
[
  {
    "id": "mail.reply",
    "path": "prompts/reply.prompt",
    "format": "relurpify",
    "version": null,
    "model": null,
    "description": null,
    "tags": [
      "mail",
      "short"
    ],
    "variables": [
      {
        "path": "tone",
        "type": "any",
        "required": false,
        "default": "warm"
      }
    ],
    "bytes": 114
  }
]
"#]]);
    assert_eq!(sandbox.run("list --tag mail --tag long --json").text(), "[]\n");
}

#[test]
fn a_broken_file_fails_list_and_stops_manifest() {
    let sandbox = Sandbox::with(&[GREET, ("prompts/empty.md", "")]);
    sandbox.run("list").is(str![[r#"
status 1
-- stdout
ID     FORMAT  MODEL  VARIABLES     BYTES
greet  plain   -      name, extra?  27
-- stderr
error: prompts/empty.md:1:1: the prompt has no text [empty-prompt]
  |
1 |
  | ^
  |
  = help: write the prompt, or delete the file
"#]]);
    let manifest = sandbox.run("manifest");
    assert_eq!((manifest.status, &*manifest.stdout), (1, ""));
}

#[test]
fn show_has_types_defaults_and_a_sample() {
    let sandbox = Sandbox::package();
    sandbox.run(&format!("show {}", ANSWER.0)).is(str![[r#"
status 0
-- stdout
id: support/answer
path: prompts/support/answer.prompt.md
format: flary
model: openai/gpt-5
description: Answers a customer

VARIABLE       TYPE          REQUIRED  DEFAULT  DESCRIPTION
orders         array         yes       -
tone           brief | full  yes       -        How much to say
customer.name  string        yes       -

Sample vars file:
{
  "customer": {
    "name": "<name>"
  },
  "orders": [
    "<orders>"
  ],
  "tone": "brief"
}
"#]]);
    sandbox.run("show reply").is(str![[r#"
status 0
-- stdout
id: mail.reply
path: prompts/reply.prompt
format: relurpify
tags: mail, short

VARIABLE  TYPE  REQUIRED  DEFAULT  DESCRIPTION
tone      any   no        "warm"

Sample vars file:
{
  "tone": "warm"
}
"#]]);
    sandbox.run("show review@v1 --json").is(str![[r#"
status 0
-- stdout
{
  "id": "review@v1",
  "path": "prompts/review@v1.prompt",
  "format": "output",
  "version": "v1",
  "model": "claude-haiku-4-5",
  "description": null,
  "tags": [],
  "variables": [
    {
      "path": "files",
      "type": "array",
      "required": true
    },
    {
      "path": "files[].path",
      "type": "any",
      "required": true
    }
  ],
  "bytes": 169,
  "sample": {
    "files": [
      {
        "path": "<path>"
      }
    ]
  }
}
"#]]);
}

#[test]
fn a_sample_fits_indices_settings_branches_and_history() {
    let source = "---\ntemperature: {{ heat }}\nsize: {{ size }}\n---\n{% messages history %}\n\
                  {% unless quiet %}<user>{{ names[2] }}</user>{% endunless %}\n";
    let sandbox = Sandbox::with(&[("hard.liquid", source)]);
    let sample = sandbox.run("show hard.liquid --sample").text();
    let output = sandbox.pipe(&sample, "render hard.liquid --vars - --json").json();
    assert_eq!(output["config"]["size"], "1024x1024");
    assert_eq!(output["messages"][0]["content"], "<history>");
}

#[test]
fn a_sample_that_cannot_render_says_so() {
    let sandbox = Sandbox::with(&[("far.liquid", "{{ names[5000] }}")]);
    sandbox.run("show far.liquid --sample").is(str![[r#"
status 0
-- stdout
{
  "names": [
    "<names>"
  ]
}
-- stderr
warning: the sample needs editing before it renders: far.liquid:1: `names[5000]` is out of range
"#]]);
}

#[test]
fn manifest_is_what_the_library_reads() {
    let sandbox = Sandbox::with(&[PACKAGE, GREET]);
    sandbox.run("manifest").is(str![[r#"
status 0
-- stdout
{
  "version": 1,
  "prompts": [
    {
      "id": "greet",
      "path": "prompts/greet.md",
      "format": "plain",
      "sourceHash": "1e0b990caeebd842bba6c5bb5ddc4fd5663d6d378735cf7a5976b25444c9cfdb",
      "inputs": [
        {
          "path": "name",
          "type": "any",
          "required": true
        },
        {
          "path": "extra",
          "type": "any",
          "required": false
        }
      ]
    }
  ]
}
"#]]);
    let text = Sandbox::package().run_in("prompts/support", "manifest").text();
    let manifest = promptfile::Manifest::from_json(&text).unwrap();
    assert_eq!(manifest.get("support/answer").unwrap().path, ANSWER.0);
    assert_eq!(manifest.to_json(), text);
}
