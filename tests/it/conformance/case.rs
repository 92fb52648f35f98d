//! A case, and whether an outcome meets it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use prompt_syntax::{Parsed, WarningLevels};
use promptfile::SourceFile;
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    pub file: String,
    pub source: String,
    /// Other files beside it, by name.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    pub vars: Map<String, Value>,
    pub expect: Value,
}

pub enum Outcome {
    /// `text` or `messages`, with `config` and `info`; and the text of each warning.
    Rendered { output: Value, warnings: Vec<String> },
    /// A compile error, or its like from the interpreter.
    Refused { message: String, lines: Vec<usize> },
    /// An error from a `try_` method.
    Failed(String),
}

impl Outcome {
    pub fn into_expectation(self) -> Value {
        match self {
            Outcome::Rendered { mut output, .. } => {
                output.as_object_mut().unwrap().remove("info");
                output
            }
            Outcome::Refused { .. } | Outcome::Failed(_) => json!({ "error": { "mentions": [] } }),
        }
    }
}

pub fn read(path: &Path) -> Vec<Case> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

impl Case {
    pub fn parse(&self) -> Parsed {
        let files: Vec<_> =
            self.files.iter().map(|(path, source)| SourceFile { path, source }).collect();
        prompt_syntax::parse(&self.file, "", &self.source, &files, &WarningLevels::default())
    }

    pub fn judge(&self, outcome: &Outcome) -> Result<(), String> {
        let verdict = match (self.expect.get("error"), outcome) {
            (None, Outcome::Rendered { output, warnings }) => self.judge_output(output, warnings),
            (None, Outcome::Refused { message, .. } | Outcome::Failed(message)) => {
                Err(format!("unexpected error: {message}"))
            }
            (Some(_), Outcome::Rendered { output, .. }) => {
                Err(format!("expected an error, got {output}"))
            }
            (Some(error), Outcome::Refused { message, lines }) => {
                judge_error(error, message, lines)
            }
            (Some(error), Outcome::Failed(message)) => judge_error(error, message, &[]),
        };
        verdict.map_err(|reason| {
            format!(
                "{} {:?} {}\n  {reason}",
                self.name,
                self.source,
                Value::Object(self.vars.clone())
            )
        })
    }

    fn judge_output(&self, output: &Value, warnings: &[String]) -> Result<(), String> {
        for (key, expected) in self.expect.as_object().unwrap() {
            if key == "warnings" {
                let names = expected.as_array().unwrap();
                let is_named = |(name, warning): (&Value, &String)| {
                    warning.contains(&format!("`{}`", name.as_str().unwrap()))
                };
                if names.len() != warnings.len() || !names.iter().zip(warnings).all(is_named) {
                    return Err(format!("expected warnings of {expected}, got {warnings:?}"));
                }
            } else if output.get(key) != Some(expected) {
                return Err(format!("expected {key} {expected}, got {output}"));
            }
        }
        Ok(())
    }
}

fn judge_error(expected: &Value, message: &str, lines: &[usize]) -> Result<(), String> {
    let absent = expected["mentions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|mention| !message.contains(mention.as_str().unwrap()));
    match (absent, expected["line"].as_u64()) {
        (Some(mention), _) => Err(format!("the error doesn't mention {mention}: {message}")),
        (None, Some(line)) if lines.first() != Some(&(line as usize)) => {
            Err(format!("expected line {line}, got {lines:?}: {message}"))
        }
        (None, _) => Ok(()),
    }
}
