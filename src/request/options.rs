//! Reads `providerOptions`, whose names are those of the AI SDK.

use std::borrow::Cow;

use super::{Api, refusal};
use crate::{Data, Entry, Result};

/// The entries of a map that have a value. A placeholder that came to nothing leaves a nil behind.
pub(super) fn present<'a, 'b>(map: &'a Data<'b>) -> impl Iterator<Item = (&'a str, &'a Data<'b>)> {
    map.entries().iter().filter(|(_, value)| !value.is_nil()).map(|(key, value)| (&**key, value))
}

/// Calls `visit` with each option under the namespace of `api`. Other namespaces aren't addressed to it.
pub(super) fn each<'a, 'b>(
    api: Api,
    options: &'a Data<'b>,
    mut visit: impl FnMut(&'a str, &'a Data<'b>) -> Result,
) -> Result {
    if !matches!(options, Data::Map(_) | Data::Nil) {
        return Err(refusal("`providerOptions` must be a mapping"));
    }
    for (name, value) in present(options) {
        // An option that lacks its namespace would otherwise pass for another provider's.
        if !matches!(value, Data::Map(_)) || is_cache_mark(api, name) {
            let help = "it must be a provider's name with a mapping of options under it";
            return Err(api.unmapped_with(&format!("providerOptions.{name}"), help));
        }
        if name == api.namespace() {
            present(value).try_for_each(|(key, value)| visit(key, value))?;
        }
    }
    Ok(())
}

/// An option's name as errors spell it.
pub(super) fn path(api: Api, key: &str) -> String {
    format!("providerOptions.{}.{key}", api.namespace())
}

pub(super) fn is_cache_mark(api: Api, key: &str) -> bool {
    match api {
        Api::OpenAi => key == "promptCacheBreakpoint",
        Api::Anthropic => matches!(key, "cacheControl" | "cache_control"),
    }
}

/// What marks a message as the end of a cached prefix, the one option that a message can have.
pub(super) fn cache_mark<'a, 'b>(api: Api, options: &'a Data<'b>) -> Result<Option<&'a Data<'b>>> {
    let mut mark = None;
    each(api, options, |key, value| {
        let problem = if !is_cache_mark(api, key) {
            "a message has no such option"
        } else if !matches!(value, Data::Map(_)) {
            "on a message, it must be a mapping"
        } else if mark.replace(value).is_some() {
            "a message has it twice"
        } else {
            return Ok(());
        };
        Err(api.unmapped_with(&path(api, key), problem))
    })?;
    Ok(mark)
}

pub(super) fn object<'a>(entries: impl IntoIterator<Item = (&'a str, Data<'a>)>) -> Data<'a> {
    Data::Map(entries.into_iter().map(|(key, value)| (Cow::Borrowed(key), value)).collect())
}

/// The mapping `value` of `setting`, with its keys in snake case at every depth.
pub(super) fn snake_keys<'a>(setting: &str, value: &'a Data<'_>) -> Result<Data<'a>> {
    if !matches!(value, Data::Map(_)) {
        return Err(refusal(format!("`{setting}` must be a mapping")));
    }
    let mut entries: Vec<Entry<'a>> = Vec::new();
    for (key, value) in present(value) {
        let value = match value {
            Data::Map(_) => snake_keys(setting, value)?,
            _ => value.borrowed(),
        };
        entries.push((snake_case(key).into(), value));
    }
    let mut keys: Vec<_> = entries.iter().map(|(key, _)| key).collect();
    keys.sort_unstable();
    match keys.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(refusal(format!("`{setting}` sets `{}` twice", pair[0]))),
        None => Ok(Data::Map(entries.into())),
    }
}

pub(super) fn snake_case(name: &str) -> String {
    let mut snake = String::with_capacity(name.len() + 4);
    for c in name.chars() {
        if c.is_ascii_uppercase() {
            snake.push('_');
        }
        snake.push(c.to_ascii_lowercase());
    }
    snake
}
