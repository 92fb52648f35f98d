//! Holds what a caller supplies, or what an override needs, against a prompt's variables.

use std::collections::{HashMap, HashSet};

use crate::suggest::{brief, closest, listed};
use crate::{Code, Diagnostic, Diagnostics, Kind, Shape, Span, Template, Uses, limits};

/// A variable that is missing or isn't wanted.
#[derive(Debug)]
pub struct Mismatch {
    /// The index of the supplied name that is at fault, if there is one.
    pub supplied: Option<usize>,
    /// The error, placed in the prompt file.
    pub diagnostic: Diagnostic,
}

impl Template {
    /// A problem at `span`.
    pub fn diagnostic(
        &self,
        code: Code,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::at(code, &self.sources[span.file()], span, message, help)
    }

    /// Compares the `supplied` names with the inputs, which the caller spells as in `expected`.
    pub fn mismatches(&self, expected: &[&str], supplied: &[&str]) -> Vec<Mismatch> {
        let (known, given): (HashSet<_>, HashSet<_>) =
            (expected.iter().collect(), supplied.iter().collect());
        let mut absent: Vec<_> = expected
            .iter()
            .copied()
            .zip(self.input_shapes())
            .filter(|(name, _)| !given.contains(name))
            .collect();
        let mut mismatches = Vec::new();
        for (index, name) in supplied
            .iter()
            .enumerate()
            .filter(|(_, name)| !known.contains(name))
            .take(limits::SHOWN)
        {
            let meant = closest(name, absent.iter().map(|(name, _)| *name));
            let meant = absent
                .iter()
                .position(|(name, _)| Some(*name) == meant)
                .map(|position| absent.remove(position));
            let name = brief(name);
            let diagnostic = match meant {
                Some((meant, shape)) => {
                    let code =
                        if shape.required { Code::MissingPlaceholder } else { Code::ExtraKey };
                    let message = format!("the prompt uses `{meant}`, but `{name}` was supplied");
                    self.diagnostic(code, shape.span, message, format!("did you mean `{meant}`?"))
                }
                None => {
                    let help = match expected {
                        [] => "remove it: the prompt has no variables".to_owned(),
                        _ => format!(
                            "remove it: the prompt uses {}",
                            listed(expected.iter().copied())
                        ),
                    };
                    let span =
                        self.input_shapes().next().map_or(Span::default(), |shape| shape.span);
                    self.diagnostic(
                        Code::ExtraKey,
                        span,
                        format!("`{name}` was supplied, but the prompt doesn't use it"),
                        help,
                    )
                }
            };
            mismatches.push(Mismatch { supplied: Some(index), diagnostic });
        }
        for (name, shape) in
            absent.into_iter().filter(|(_, shape)| shape.required).take(limits::SHOWN)
        {
            let message = format!("the prompt uses `{name}`, but no value was supplied");
            let diagnostic = self.diagnostic(
                Code::MissingPlaceholder,
                shape.span,
                message,
                format!("supply `{name}`, or remove it from the prompt"),
            );
            mismatches.push(Mismatch { supplied: None, diagnostic });
        }
        mismatches
    }

    /// Checks that this prompt can render whatever the struct of `original` holds.
    ///
    /// # Errors
    /// Each variable that the struct lacks or holds in another shape.
    pub fn check_replaces(&self, original: &Template) -> Result<(), Diagnostics> {
        let mut problems = Vec::new();
        if let (Some(span), None) = (self.roles, original.roles) {
            let message = format!(
                "the override has role tags, but `{}` is rendered as text",
                original.path()
            );
            problems.push(self.diagnostic(Code::RoleMarkup, span, message, "remove the role tags"));
        }
        let available: HashMap<_, _> =
            original.shapes.iter().map(|shape| (shape.path.as_str(), shape)).collect();
        // Parents come before their members, so one pass knows which shapes have a counterpart to hold them to.
        let mut open = vec![false; self.shapes.len()];
        for (id, shape) in self.shapes.iter().enumerate() {
            if shape.parent.is_some_and(|parent| !open[parent]) || problems.len() == limits::SHOWN {
                continue;
            }
            let Some(&held) = available.get(shape.path.as_str()) else {
                let help = match closest(
                    &shape.path,
                    original.shapes.iter().map(|shape| shape.path.as_str()),
                ) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None if original.shapes.is_empty() => {
                        "the built-in prompt has no variables".to_owned()
                    }
                    None => format!(
                        "an override can use {}",
                        listed(original.shapes.iter().map(|shape| shape.path.as_str()))
                    ),
                };
                let message = format!(
                    "the override uses `{}`, which the struct of `{}` lacks",
                    shape.path,
                    original.path()
                );
                problems.push(self.diagnostic(Code::MissingPlaceholder, shape.span, message, help));
                continue;
            };
            match self.conflict(shape, original, held) {
                Some(reason) => {
                    let message =
                        format!("the override can't use `{}` this way: {reason}", shape.path);
                    problems.push(self.diagnostic(
                        Code::UnsupportedType,
                        shape.span,
                        message,
                        format!("use it as `{}` does", original.path()),
                    ));
                }
                // A serialised value brings all its members along, whatever they are.
                None => open[id] = held.kind != Kind::Json && shape.kind != Kind::Messages,
            }
        }
        if problems.is_empty() {
            Ok(())
        } else {
            Err(Diagnostics { shown: problems, ..Diagnostics::default() })
        }
    }

    fn conflict(&self, needed: &Shape, original: &Template, held: &Shape) -> Option<&'static str> {
        let can_be_nil = held.optional || (held.parent.is_none() && !held.required);
        if can_be_nil && needed.required && !self.is_liquid() && needed.members.is_empty() {
            return Some("it is optional in the struct");
        }
        let holds_objects = |shape: &Shape| {
            std::iter::successors(Some(shape), |shape| Some(&original.shapes[shape.item?]))
                .any(|shape| shape.kind == Kind::Object)
        };
        let reads = needed.uses.has(Uses::READ.and(Uses::JSON));
        match (needed.kind, held.kind) {
            (Kind::Messages, Kind::Messages) => None,
            (Kind::Messages, _) => Some("it isn't a list of messages"),
            (_, Kind::Messages) => reads.then_some("it is a list of messages"),
            (_, Kind::Json) => (needed.kind == Kind::Any
                && needed.uses.has(Uses::PRINTED)
                && held.declared_type().is_some_and(crate::DeclaredType::is_structured))
            .then_some("it needs the `json` filter or a declared type"),
            _ if reads && holds_objects(held) => {
                Some("only the members that the built-in prompt uses are available")
            }
            (_, Kind::List) if !self.is_liquid() && needed.kind != Kind::Json => {
                Some("it is a list")
            }
            (Kind::List, other) if other != Kind::List => Some("it isn't a list"),
            (wanted, other) if needed.declared.is_some() && other != Kind::Any => {
                let fits = match wanted {
                    Kind::Text => matches!(other, Kind::Text | Kind::Enum),
                    Kind::Number => matches!(other, Kind::Number | Kind::Integer),
                    Kind::Enum => {
                        other == Kind::Enum
                            && held.choices().iter().all(|choice| needed.choices().contains(choice))
                    }
                    Kind::Integer | Kind::Bool => wanted == other,
                    _ => true,
                };
                (!fits).then_some("its declared type differs from the struct's")
            }
            _ => None,
        }
    }
}
