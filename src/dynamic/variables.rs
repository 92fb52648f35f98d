//! Holds run-time variables to a template's inputs, as the compiler holds a struct.

use std::collections::HashMap;

use prompt_syntax::{Code, DeclaredType, Diagnostic, Diagnostics, Kind, Shape, Template};

use crate::{Data, Error, ErrorKind, Format, Result};

/// Up to this many names are found faster by searching than by hashing.
const SEARCHED: usize = 16;

/// The value of each input. With `allow_extra`, variables that the template doesn't use are dropped.
pub(super) fn inputs<'a>(
    template: &Template,
    variables: Data<'a>,
    allow_extra: bool,
) -> Result<Vec<Data<'a>>> {
    let entries = match variables {
        Data::Map(mut entries) => std::mem::take(entries.to_mut()),
        Data::Nil => Vec::new(),
        other => {
            return Err(Error::new(
                ErrorKind::UnsupportedType,
                format!("the variables must be a struct or a map, not {}", other.describe()),
            ));
        }
    };
    let names = || template.input_shapes().map(|shape| shape.name.as_str());
    let by_name: Option<HashMap<_, _>> =
        (template.inputs.len() > SEARCHED).then(|| names().zip(0..).collect());
    let position = |name: &str| {
        by_name.as_ref().map_or_else(
            || names().position(|known| known == name),
            |by_name| by_name.get(name).copied(),
        )
    };

    let mut given = vec![None; template.inputs.len()];
    let mut extra = Vec::new();
    for (name, value) in entries {
        match position(&name) {
            Some(position) => given[position] = Some(value),
            None => extra.extend((!allow_extra).then_some(name)),
        }
    }
    let lacks_one =
        template.input_shapes().zip(&given).any(|(shape, value)| shape.required && value.is_none());
    if lacks_one || !extra.is_empty() {
        let present =
            names().zip(&given).filter(|(_, value)| value.is_some()).map(|(name, _)| name);
        let supplied: Vec<_> = present.chain(extra.iter().map(|name| &**name)).collect();
        let shown = template
            .mismatches(&names().collect::<Vec<_>>(), &supplied)
            .into_iter()
            .map(|mismatch| mismatch.diagnostic)
            .collect();
        return Err(Diagnostics { shown, ..Diagnostics::default() }.into());
    }
    let mut shown = Vec::new();
    template
        .input_shapes()
        .zip(&given)
        .for_each(|(shape, value)| check(template, shape, value.as_ref(), &mut shown));
    if !shown.is_empty() {
        return Err(Diagnostics { shown, ..Diagnostics::default() }.into());
    }
    Ok(given.into_iter().map(Option::unwrap_or_default).collect())
}

/// Liquid takes what it is given unless a type is declared. The other formats are strict throughout.
fn check(
    template: &Template,
    shape: &Shape,
    value: Option<&Data<'_>>,
    problems: &mut Vec<Diagnostic>,
) {
    let is_strict = !template.is_liquid() || shape.declared.is_some();
    let is_absent = value.is_none_or(Data::is_nil);
    if problems.len() == prompt_syntax::limits::SHOWN || (is_absent && !shape.required) {
        return;
    }
    let path = &shape.path;
    match value {
        None if is_strict => {
            return problems.push(template.diagnostic(
                Code::MissingPlaceholder,
                shape.span,
                format!("the prompt uses `{path}`, but no value was supplied"),
                format!("supply `{path}`"),
            ));
        }
        Some(value) if is_strict => {
            if let Some(expected) = unmet(template, shape, value) {
                let message = format!(
                    "`{path}` must be {expected}, not {}",
                    if shape.choices().is_empty() || value.as_str().is_none() {
                        value.describe()
                    } else {
                        "another string"
                    }
                );
                return problems.push(template.diagnostic(
                    Code::UnsupportedType,
                    shape.span,
                    message,
                    "change the value, or the prompt",
                ));
            }
        }
        _ => {}
    }
    let entries = value.map_or(&[][..], Data::entries);
    let by_name: Option<HashMap<_, _>> = (shape.members.len() > SEARCHED)
        .then(|| entries.iter().rev().map(|(name, value)| (&**name, value)).collect());
    for member in shape.members.iter().map(|&member| &template.shapes[member]) {
        let found = match &by_name {
            Some(by_name) => by_name.get(&*member.name).copied(),
            None => value.and_then(|value| value.get(&member.name)),
        };
        check(template, member, found, problems);
    }
}

/// What `value` should have been, unless it will do.
fn unmet(template: &Template, shape: &Shape, value: &Data<'_>) -> Option<String> {
    let is_object = matches!(value, Data::Map(_) | Data::Opaque);
    let (fits, expected) = match shape.declared_type() {
        Some(DeclaredType::String) => (value.as_str().is_some(), "a string"),
        Some(DeclaredType::Number) => (value.as_f64().is_some(), "a number"),
        Some(DeclaredType::Integer) => {
            (value.as_f64().is_some_and(|number| number.fract() == 0.0), "a whole number")
        }
        Some(DeclaredType::Boolean) => (matches!(value, Data::Bool(_)), "a boolean"),
        Some(DeclaredType::Array) => (matches!(value, Data::List(_)), "a list"),
        Some(DeclaredType::Object) => (is_object, "an object"),
        Some(DeclaredType::Enum(choices)) => {
            let fits = choices.iter().any(|choice| value.as_str() == Some(choice));
            return (!fits).then(|| format!("one of `{}`", choices.join("`, `")));
        }
        _ if !shape.members.is_empty() => (is_object, "an object"),
        _ if shape.kind == Kind::Any
            && matches!(template.format, Format::Plain | Format::Relurpify) =>
        {
            (
                !is_object && !matches!(value, Data::Nil | Data::List(_)),
                "a string, a number or a boolean",
            )
        }
        _ => return None,
    };
    (!fits).then(|| expected.to_owned())
}
