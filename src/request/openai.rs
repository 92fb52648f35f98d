//! Settings as the fields of Chat Completions.

use super::head::{self, Head};
use super::options::{self, object, present};
use super::{Api, refusal};
use crate::{Config, Data, Result, Thinking};

const API: Api = Api::OpenAi;

/// The options whose value is sent as it is, with their fields.
const RENAMED: [(&str, &str); 13] = [
    ("logitBias", "logit_bias"),
    ("metadata", "metadata"),
    ("parallelToolCalls", "parallel_tool_calls"),
    ("prediction", "prediction"),
    ("promptCacheKey", "prompt_cache_key"),
    ("promptCacheOptions", "prompt_cache_options"),
    ("promptCacheRetention", "prompt_cache_retention"),
    ("reasoningEffort", "reasoning_effort"),
    ("safetyIdentifier", "safety_identifier"),
    ("serviceTier", "service_tier"),
    ("store", "store"),
    ("textVerbosity", "verbosity"),
    ("user", "user"),
];

pub(super) fn map(head: &mut Head, config: &Config) -> Result {
    head::refuse(API, &[("topK", config.top_k.is_some())])?;
    head.number("presencePenalty", "presence_penalty", config.presence_penalty)?;
    head.number("frequencyPenalty", "frequency_penalty", config.frequency_penalty)?;
    config.seed.map_or(Ok(()), |seed| head.set("seed", "seed", &seed))?;
    head.stop_sequences("stop", config)?;
    match config.thinking {
        Some(Thinking::Ultra) => return Err(API.unmapped("thinking: ultra")),
        Some(level) => head.set("thinking", "reasoning_effort", level.as_str())?,
        None => {}
    }
    if let Some(all) = &config.provider_options {
        if all.get("thinking").is_some_and(|thinking| !thinking.is_nil()) {
            let help = "move it to `providerOptions.anthropic`, and use `providerOptions.openai.reasoningEffort`";
            return Err(API.unmapped_with("providerOptions.thinking", help));
        }
        options::each(API, all, |key, value| option(head, key, value))?;
    }
    config.tools.iter().flat_map(present).try_for_each(|(name, value)| tool(head, name, value))
}

fn option(head: &mut Head, key: &str, value: &Data<'_>) -> Result {
    let setting = &options::path(API, key);
    let expected = |what: &str| refusal(format!("`{setting}` must be {what}"));
    match (key, value) {
        ("logprobs", Data::Bool(_)) => head.set(setting, "logprobs", value)?,
        ("logprobs", _) => {
            let count = value.as_i64().ok_or_else(|| expected("a boolean or a whole number"))?;
            head.set(setting, "logprobs", &true)?;
            head.set(setting, "top_logprobs", &count)?;
        }
        ("maxCompletionTokens", _) => {
            if head.limit.take().is_some() {
                return Err(refusal(format!("`{setting}` and `maxTokens` both set the limit")));
            }
            head.set(setting, limit_key(true), value)?;
            head.has_limit = true;
        }
        ("forceReasoning", Data::Bool(flag)) => head.limit_key = Some(limit_key(*flag)),
        ("forceReasoning", _) => return Err(expected("a boolean")),
        ("systemMessageMode", _) => match value.as_str() {
            Some("system") => {}
            Some("developer") => head.has_developer = true,
            _ => return Err(expected("`system` or `developer`")),
        },
        _ => {
            let known = RENAMED.iter().find(|(name, _)| *name == key);
            head.set(setting, known.ok_or_else(|| API.unmapped(setting))?.1, value)?;
        }
    }
    Ok(())
}

/// Of OpenAI's own tools, this API has only web search, and as a field.
fn tool(head: &mut Head, name: &str, arguments: &Data<'_>) -> Result {
    let setting = &format!("tools.{name}");
    if name != "webSearch" {
        return Err(API.unmapped_with(setting, "its only built-in tool is `webSearch`"));
    }
    let fields = present(arguments).map(|(key, value)| match (key, value) {
        ("searchContextSize", _) => Ok(("search_context_size", value.borrowed())),
        ("userLocation", Data::Map(_)) => {
            let parts = present(value).filter(|(key, _)| *key != "type");
            let place = object(parts.map(|(key, value)| (key, value.borrowed())));
            let location = [("type", Data::text("approximate")), ("approximate", place)];
            Ok(("user_location", object(location)))
        }
        _ => Err(API.unmapped(&format!("{setting}.{key}"))),
    });
    head.set(setting, "web_search_options", &object(fields.collect::<Result<Vec<_>>>()?))
}

/// Reasoning models refuse `max_tokens`, while many compatible servers know nothing else.
pub(super) fn limit_key(is_reasoning: bool) -> &'static str {
    if is_reasoning { "max_completion_tokens" } else { "max_tokens" }
}

/// Whether `model` is of the `o` series, or GPT-5 or later.
pub(super) fn is_reasoning(model: &str) -> bool {
    let model = model.strip_prefix("ft:").unwrap_or(model);
    let version = |prefix: &str| {
        model.strip_prefix(prefix)?.split(['-', '.', ':']).next()?.parse::<u8>().ok()
    };
    // Azure spells GPT-3.5 `gpt-35`.
    version("o").is_some() || version("gpt-").is_some_and(|major| major >= 5 && major != 35)
}
