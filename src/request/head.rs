//! The part of a body that comes from a file's settings.

use std::sync::OnceLock;

use serde_core::Serialize;

use super::{Api, anthropic, openai, refusal};
use crate::{Config, Data, Result};

/// The head for each API of settings that never change, made on first use.
pub(crate) struct Heads([OnceLock<Result<Head>>; 2]);

impl Heads {
    pub const fn new() -> Self {
        Heads([OnceLock::new(), OnceLock::new()])
    }

    #[inline]
    pub(super) fn get(&self, api: Api, config: &Config) -> Result<&Head> {
        self.0[api as usize].get_or_init(|| Head::new(api, config)).as_ref().map_err(Clone::clone)
    }
}

/// A file's settings as JSON, and what a builder must know to add its own.
#[derive(Default)]
pub(super) struct Head {
    /// The opening brace and the fields, each followed by a comma.
    pub text: String,
    pub keys: Vec<&'static str>,
    /// The items of `tools`, each followed by a comma. The caller may have more.
    pub tools: String,
    pub has_model: bool,
    /// Whether `text` has the token limit.
    pub has_limit: bool,
    /// The file's token limit. Its key may have to wait for the caller's model.
    pub limit: Option<u32>,
    /// The token limit's key, if the file decides it.
    pub limit_key: Option<&'static str>,
    /// The tokens set aside for thinking, which the limit must exceed.
    pub budget: u32,
    pub has_developer: bool,
}

impl Head {
    pub fn new(api: Api, config: &Config) -> Result<Head> {
        refuse(
            api,
            &[
                ("n", config.n.is_some()),
                ("size", config.size.is_some()),
                ("aspectRatio", config.aspect_ratio.is_some()),
                ("maxImagesPerCall", config.max_images_per_call.is_some()),
            ],
        )?;
        let mut head = Head { text: "{".into(), limit: config.max_tokens, ..Head::default() };
        if let Some(model) = model(api, config) {
            head.set("model", "model", model)?;
            (head.has_model, head.limit_key) = (true, Some(limit_key(api, model)));
        }
        head.number("temperature", "temperature", config.temperature)?;
        head.number("topP", "top_p", config.top_p)?;
        match api {
            Api::OpenAi => openai::map(&mut head, config)?,
            Api::Anthropic => anthropic::map(&mut head, config)?,
        }
        if let (Some(key), Some(limit)) = (head.limit_key, head.limit) {
            head.check_limit(limit)?;
            head.set("maxTokens", key, &limit)?;
            head.has_limit = true;
        }
        Ok(head)
    }

    /// Writes the field `key` for `setting`.
    pub fn set(
        &mut self,
        setting: &str,
        key: &'static str,
        value: &(impl Serialize + ?Sized),
    ) -> Result {
        if self.keys.contains(&key) {
            return Err(refusal(format!("`{setting}` and another setting both set `{key}`")));
        }
        self.keys.push(key);
        self.text.push_str(&field(key, value)?);
        Ok(())
    }

    pub fn number(&mut self, setting: &str, key: &'static str, number: Option<f64>) -> Result {
        // As `Data`, a whole number has no decimal point, which `top_k` mustn't have.
        number.map_or(Ok(()), |number| self.set(setting, key, &Data::Float(number)))
    }

    /// An empty list asks for nothing, and OpenAI refuses one.
    pub fn stop_sequences(&mut self, key: &'static str, config: &Config) -> Result {
        match config.stop_sequences.as_deref() {
            None | Some([]) => Ok(()),
            Some(sequences) => self.set("stopSequences", key, sequences),
        }
    }

    #[inline]
    pub fn check_limit(&self, limit: u32) -> Result {
        if limit <= self.budget {
            return Err(refusal(
                "`maxTokens` must be above `thinking.budgetTokens`, as thinking counts towards it",
            ));
        }
        Ok(())
    }
}

/// Fails at the first of these settings that the file has.
pub(super) fn refuse(api: Api, settings: &[(&str, bool)]) -> Result {
    let first = settings.iter().find(|(_, is_set)| *is_set);
    first.map_or(Ok(()), |(setting, _)| Err(api.unmapped(setting)))
}

/// Without a `provider`, `openai/gpt-5` is a provider and a model. Any other prefix is left for a gateway.
fn model(api: Api, config: &Config) -> Option<&str> {
    let name = config.model.as_deref()?;
    Some(match name.split_once('/') {
        Some((prefix, rest)) if config.provider.is_none() && prefix == api.namespace() => rest,
        _ => name,
    })
}

pub(super) fn limit_key(api: Api, model: &str) -> &'static str {
    openai::limit_key(api == Api::OpenAi && openai::is_reasoning(model))
}

/// `"key":value,`
pub(super) fn field(key: &str, value: &(impl Serialize + ?Sized)) -> Result<String> {
    Ok([&json(key, key)?, ":", &json(key, value)?, ","].concat())
}

/// `value,`
pub(super) fn tool(value: &(impl Serialize + ?Sized)) -> Result<String> {
    Ok(json("tools", value)? + ",")
}

fn json(key: &str, value: &(impl Serialize + ?Sized)) -> Result<String> {
    serde_json::to_string(value)
        .map_err(|error| refusal(format!("`{key}` failed to serialise: {error}")))
}
