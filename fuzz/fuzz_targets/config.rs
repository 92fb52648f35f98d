//! `promptfile.yaml`, and the same YAML as the front matter of a skill.

#![no_main]

use std::sync::LazyLock;

use prompt_syntax::{CONFIG_FILE, Project};
use tempfile::TempDir;

static PACKAGE: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|yaml: &str| {
    std::fs::write(PACKAGE.path().join(CONFIG_FILE), yaml).unwrap();
    if let Err(problems) = Project::load(PACKAGE.path()) {
        assert!(problems.has_errors() && !problems.to_string().is_empty());
    }
    drop(promptfile::Skill::from_markdown("tone/SKILL.md", &format!("---\n{yaml}\n---\nText")));
});
