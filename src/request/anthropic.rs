//! Settings as the fields of Messages.

use super::head::{self, Head};
use super::options::{self, object, present, snake_case, snake_keys};
use super::{Api, refusal};
use crate::{Config, Data, Result, Thinking};

const API: Api = Api::Anthropic;

pub(super) fn map(head: &mut Head, config: &Config) -> Result {
    head::refuse(
        API,
        &[
            ("presencePenalty", config.presence_penalty.is_some()),
            ("frequencyPenalty", config.frequency_penalty.is_some()),
            ("seed", config.seed.is_some()),
        ],
    )?;
    head.number("topK", "top_k", config.top_k)?;
    head.stop_sequences("stop_sequences", config)?;
    config.thinking.map_or(Ok(()), |level| thinking_level(head, level))?;
    if let Some(all) = &config.provider_options {
        if let Some(value) = all.get("thinking").filter(|value| !value.is_nil()) {
            thinking(head, "providerOptions.thinking", value)?;
        }
        options::each(API, all, |key, value| option(head, key, value))?;
    }
    config.tools.iter().flat_map(present).try_for_each(|(name, value)| tool(head, name, value))
}

fn option(head: &mut Head, key: &str, value: &Data<'_>) -> Result {
    let setting = &options::path(API, key);
    match key {
        "thinking" => thinking(head, setting, value),
        "effort" => effort(head, setting, value.borrowed()),
        "metadata" => head.set(setting, "metadata", &snake_keys(setting, value)?),
        "inferenceGeo" => head.set(setting, "inference_geo", value),
        "serviceTier" => head.set(setting, "service_tier", value),
        "speed" => head.set(setting, "speed", value),
        // The default needs no `tool_choice`, which leaves that field to the caller.
        "disableParallelToolUse" if *value == Data::Bool(false) => Ok(()),
        "disableParallelToolUse" => {
            let choice =
                [("type", Data::text("auto")), ("disable_parallel_tool_use", value.borrowed())];
            head.set(setting, "tool_choice", &object(choice))
        }
        _ if options::is_cache_mark(API, key) => head.set(setting, "cache_control", value),
        _ => Err(API.unmapped(setting)),
    }
}

fn effort(head: &mut Head, setting: &str, level: Data<'_>) -> Result {
    head.set(setting, "output_config", &object([("effort", level)]))
}

fn thinking_level(head: &mut Head, level: Thinking) -> Result {
    let mode = |name| object([("type", Data::text(name))]);
    match level {
        Thinking::None => head.set("thinking", "thinking", &mode("disabled")),
        Thinking::Minimal | Thinking::Ultra => {
            Err(API.unmapped(&format!("thinking: {}", level.as_str())))
        }
        _ => {
            head.set("thinking", "thinking", &mode("adaptive"))?;
            effort(head, "thinking", Data::text(level.as_str()))
        }
    }
}

fn thinking(head: &mut Head, setting: &str, value: &Data<'_>) -> Result {
    let fields = snake_keys(setting, value)?;
    let Some(mode) = fields.get("type").and_then(Data::as_str) else {
        return Err(refusal(format!("`{setting}.type` is required, as a string")));
    };
    if mode == "enabled" {
        let budget = fields.get("budget_tokens").and_then(Data::as_i64);
        head.budget = budget.and_then(|budget| budget.try_into().ok()).ok_or_else(|| {
            refusal(format!("`{setting}.budgetTokens` is required, as a whole number of tokens"))
        })?;
    } else if mode == "disabled" {
        // A file may switch thinking with a variable and keep its budget, which the API would refuse.
        let rest = present(&fields).filter(|(key, _)| *key != "budget_tokens");
        let rest = object(rest.map(|(key, value)| (key, value.borrowed())));
        return head.set(setting, "thinking", &rest);
    }
    head.set(setting, "thinking", &fields)
}

/// Adds one of Anthropic's own tools, such as `webSearch_20250305`.
fn tool(head: &mut Head, key: &str, arguments: &Data<'_>) -> Result {
    let setting = &format!("tools.{key}");
    let (kind, name) = tool_names(key).ok_or_else(|| {
        API.unmapped_with(setting, "name a tool with its version, such as `webSearch_20250305`")
    })?;
    let arguments = snake_keys(setting, arguments)?;
    let names = [("type", Data::from(kind)), ("name", Data::from(name))];
    if let Some((key, _)) = names.iter().find(|(key, _)| arguments.get(key).is_some()) {
        return Err(API.unmapped_with(&format!("{setting}.{key}"), "the tool's key decides it"));
    }
    let arguments = present(&arguments).map(|(key, value)| (key, value.borrowed()));
    head.tools.push_str(&head::tool(&object(names.into_iter().chain(arguments)))?);
    Ok(())
}

/// The `type` and `name` of a tool.
fn tool_names(key: &str) -> Option<(String, String)> {
    let (family, version) = key.split_once('_')?;
    if version.len() != 8 || !version.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let stem = match family {
        "bash" | "codeExecution" | "computer" | "memory" | "textEditor" | "webFetch"
        | "webSearch" => snake_case(family),
        "toolSearchBm25" => "tool_search_tool_bm25".into(),
        "toolSearchRegex" => "tool_search_tool_regex".into(),
        _ => return None,
    };
    let name = match family {
        "textEditor" if version < "20250429" => "str_replace_editor",
        "textEditor" => "str_replace_based_edit_tool",
        _ => &stem,
    };
    Some((format!("{stem}_{version}"), name.to_owned()))
}
