//! What each model setting may hold. Fixed values meet these rules at compile time, computed
//! ones at run time.

use std::borrow::Cow;

use crate::{Config, Data, Seq};

/// One step from the top of the front matter towards a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The value under a key.
    Key(Cow<'static, str>),
    /// A list's last item or, as the final step, a new one.
    Item,
}

/// What a setting accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    /// Anything.
    Any,
    /// A string.
    Text,
    /// A string that isn't empty.
    Name,
    /// A number between two bounds.
    Number(f64, f64),
    /// A whole number.
    Integer,
    /// A whole number above zero.
    Count,
    /// Two whole numbers around this character.
    Pair(char),
    /// `enabled` or `disabled`.
    Switch,
    /// A mapping.
    Map,
    /// A list of strings.
    Texts,
    /// A path, or a list of them.
    Paths,
}

const ANY_NUMBER: Rule = Rule::Number(f64::MIN, f64::MAX);
const NOT_NEGATIVE: Rule = Rule::Number(0.0, f64::MAX);

/// The top-level keys.
pub const KEYS: [(&str, Rule); 20] = [
    ("provider", Rule::Name),
    ("model", Rule::Name),
    ("temperature", Rule::Number(0.0, 2.0)),
    ("maxTokens", Rule::Count),
    ("maxOutputTokens", Rule::Count),
    ("maxSteps", Rule::Count),
    ("topP", NOT_NEGATIVE),
    ("topK", NOT_NEGATIVE),
    ("presencePenalty", ANY_NUMBER),
    ("frequencyPenalty", ANY_NUMBER),
    ("seed", Rule::Integer),
    ("stopSequences", Rule::Texts),
    ("skills", Rule::Paths),
    ("tools", Rule::Map),
    ("providerOptions", Rule::Map),
    ("messageOptions", Rule::Map),
    ("n", Rule::Count),
    ("size", Rule::Pair('x')),
    ("aspectRatio", Rule::Pair(':')),
    ("maxImagesPerCall", Rule::Count),
];

/// The keys that a `.prompt` file must set.
pub const REQUIRED: [&str; 2] = ["provider", "model"];

impl Rule {
    /// The rule for the value at `path`.
    pub fn at(path: &[Step]) -> Rule {
        let key = |index: usize| match path.get(index) {
            Some(Step::Key(key)) => &**key,
            _ => "",
        };
        match (path.len(), key(0), key(1), key(2)) {
            (1, top, ..) => {
                KEYS.iter().find(|known| known.0 == top).map_or(Rule::Any, |known| known.1)
            }
            (2, "stopSequences", ..) => Rule::Text,
            (2, "skills", ..) => Rule::Name,
            (2, "tools", ..)
            | (2 | 3, "messageOptions", ..)
            | (2, "providerOptions", "thinking", _) => Rule::Map,
            (3, "providerOptions", "thinking", "type") => Rule::Switch,
            (3, "providerOptions", "thinking", "budgetTokens") => ANY_NUMBER,
            _ => Rule::Any,
        }
    }

    fn accepts(self, value: &Data<'_>) -> bool {
        let text = value.as_str();
        let all = |rule: Rule| matches!(value, Data::List(items) if items.iter().all(|item| rule.accepts(item)));
        let digits =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        match self {
            Rule::Any => true,
            Rule::Text => text.is_some(),
            Rule::Name => text.is_some_and(|text| !text.is_empty()),
            Rule::Number(least, most) => {
                value.as_f64().is_some_and(|number| (least..=most).contains(&number))
            }
            Rule::Integer => value.as_i64().is_some(),
            Rule::Count => count(value).is_some_and(|count| count > 0),
            Rule::Pair(between) => text
                .and_then(|text| text.split_once(between))
                .is_some_and(|(left, right)| digits(left) && digits(right)),
            Rule::Switch => matches!(text, Some("enabled" | "disabled")),
            Rule::Map => matches!(value, Data::Map(_)),
            Rule::Texts => all(Rule::Text),
            Rule::Paths => Rule::Name.accepts(value) || all(Rule::Name) || value.is_nil(),
        }
    }

    fn expected(self) -> Cow<'static, str> {
        Cow::Borrowed(match self {
            Rule::Number(f64::MIN, _) => "a number",
            Rule::Number(least, f64::MAX) => return format!("a number of at least {least}").into(),
            Rule::Number(least, most) => return format!("a number from {least} to {most}").into(),
            Rule::Any | Rule::Text => "a string",
            Rule::Name => "a string that isn't empty",
            Rule::Integer => "a whole number",
            Rule::Count => "a whole number from 1 to 4294967295",
            Rule::Pair('x') => "a width and height such as `1024x768`",
            Rule::Pair(_) => "a ratio such as `16:9`",
            Rule::Switch => "`enabled` or `disabled`",
            Rule::Map => "a mapping",
            Rule::Texts => "a list of strings",
            Rule::Paths => "a path or a list of paths",
        })
    }
}

/// Checks `value` against the rule for `path`.
///
/// # Errors
/// A sentence that names the setting and what it takes, but not the value, which may be private.
pub fn check(path: &[Step], value: &Data<'_>) -> Result<(), String> {
    let rule = Rule::at(path);
    if rule.accepts(value) {
        return Ok(());
    }
    Err(format!("`{}` must be {}", dotted(path), rule.expected()))
}

/// `path` as messages spell it.
pub fn dotted(path: &[Step]) -> String {
    let mut text = String::new();
    for step in path {
        match step {
            Step::Key(key) if text.is_empty() => text.push_str(key),
            Step::Key(key) => text.extend([".", key]),
            Step::Item => text.push_str("[]"),
        }
    }
    text
}

/// Checks a computed `value` and stores it at `path` below `root`. Nil leaves a setting unset.
///
/// # Errors
/// As [`check`].
pub fn store(root: &mut Data<'static>, path: &[Step], value: &Data<'_>) -> Result<(), String> {
    if value.is_nil() && Rule::at(path) != Rule::Any {
        return Ok(());
    }
    check(path, value)?;
    let mut slot = root;
    for (depth, step) in path.iter().enumerate() {
        slot = child(slot, step, depth + 1 == path.len());
    }
    *slot = value.to_static();
    Ok(())
}

fn child<'a>(parent: &'a mut Data<'static>, step: &Step, is_last: bool) -> &'a mut Data<'static> {
    match (step, parent) {
        (Step::Key(key), Data::Map(entries)) => {
            let entries = entries.to_mut();
            let index = entries.iter().rposition(|entry| entry.0 == *key).unwrap_or_else(|| {
                entries.push((key.clone(), Data::Nil));
                entries.len() - 1
            });
            &mut entries[index].1
        }
        (Step::Item, Data::List(items)) => {
            let items = items.to_mut();
            if is_last || items.is_empty() {
                items.push(Data::Nil);
            }
            let last = items.len() - 1;
            &mut items[last]
        }
        (_, other) => {
            *other =
                if *step == Step::Item { Data::List(Seq::EMPTY) } else { Data::Map(Seq::EMPTY) };
            child(other, step, is_last)
        }
    }
}

fn count(value: &Data<'_>) -> Option<u32> {
    value.as_i64()?.try_into().ok()
}

/// Gives checked settings their types.
pub fn to_config(settings: &Data<'static>) -> Config {
    let own = |value: &Data<'static>| match value {
        Data::Text(text) => Some(text.clone()),
        _ => None,
    };
    let text = |key| settings.get(key).and_then(own);
    let number = |key| settings.get(key).and_then(Data::as_f64);
    let count = |key| settings.get(key).and_then(count);
    let texts = |key| {
        settings.get(key).map(|value| value.items().iter().chain([value]).filter_map(own).collect())
    };
    Config {
        provider: text("provider").map(|provider| match &*provider {
            "bedrock" => "amazon-bedrock".into(),
            "vertex" => "google-vertex".into(),
            _ => provider,
        }),
        model: text("model"),
        temperature: number("temperature"),
        max_tokens: count("maxOutputTokens").or(count("maxTokens")),
        max_steps: count("maxSteps").unwrap_or(Config::EMPTY.max_steps),
        top_p: number("topP"),
        top_k: number("topK"),
        presence_penalty: number("presencePenalty"),
        frequency_penalty: number("frequencyPenalty"),
        seed: settings.get("seed").and_then(Data::as_i64),
        stop_sequences: texts("stopSequences"),
        skills: texts("skills").unwrap_or(Seq::EMPTY),
        tools: settings.get("tools").cloned(),
        provider_options: settings.get("providerOptions").cloned(),
        message_options: settings.get("messageOptions").cloned(),
        thinking: None,
        n: count("n"),
        size: text("size"),
        aspect_ratio: text("aspectRatio"),
        max_images_per_call: count("maxImagesPerCall"),
    }
}
