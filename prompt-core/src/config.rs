use std::borrow::Cow;

use crate::{Data, Seq};

/// The model settings of a prompt. What the file leaves out is `None` or empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// The provider's name, with `bedrock` and `vertex` spelled out.
    pub provider: Option<Cow<'static, str>>,
    /// The model, or `None` where the caller chooses it.
    pub model: Option<Cow<'static, str>>,
    /// Sampling temperature, from 0 to 2.
    pub temperature: Option<f64>,
    /// The most tokens that the model may write.
    pub max_tokens: Option<u32>,
    /// The most rounds of a tool loop.
    pub max_steps: u32,
    /// Nucleus sampling threshold.
    pub top_p: Option<f64>,
    /// How many of the likeliest tokens are sampled from.
    pub top_k: Option<f64>,
    /// Penalty on tokens that have appeared.
    pub presence_penalty: Option<f64>,
    /// Penalty on tokens by how often they have appeared.
    pub frequency_penalty: Option<f64>,
    /// Seed for sampling.
    pub seed: Option<i64>,
    /// Strings at which the model stops.
    pub stop_sequences: Option<Seq<'static, Cow<'static, str>>>,
    /// Paths of skill files or folders, as written.
    pub skills: Seq<'static, Cow<'static, str>>,
    /// The provider's own tools, by name.
    pub tools: Option<Data<'static>>,
    /// Options by provider, and `thinking`.
    pub provider_options: Option<Data<'static>>,
    /// Named sets of options for role tags.
    pub message_options: Option<Data<'static>>,
    /// The reasoning effort of a `.prompt.md` file.
    pub thinking: Option<Thinking>,
    /// How many images to make.
    pub n: Option<u32>,
    /// Image size, such as `1024x1024`.
    pub size: Option<Cow<'static, str>>,
    /// Image shape, such as `16:9`.
    pub aspect_ratio: Option<Cow<'static, str>>,
    /// The most images in one call.
    pub max_images_per_call: Option<u32>,
}

impl Config {
    /// The settings of a file that has none.
    pub const EMPTY: Config = Config {
        provider: None,
        model: None,
        temperature: None,
        max_tokens: None,
        max_steps: 10,
        top_p: None,
        top_k: None,
        presence_penalty: None,
        frequency_penalty: None,
        seed: None,
        stop_sequences: None,
        skills: Seq::EMPTY,
        tools: None,
        provider_options: None,
        message_options: None,
        thinking: None,
        n: None,
        size: None,
        aspect_ratio: None,
        max_images_per_call: None,
    };
}

impl Default for Config {
    fn default() -> Self {
        Config::EMPTY
    }
}

/// How hard the model should reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thinking {
    /// `none`.
    None,
    /// `minimal`.
    Minimal,
    /// `low`.
    Low,
    /// `medium`.
    Medium,
    /// `high`.
    High,
    /// `xhigh`.
    XHigh,
    /// `max`.
    Max,
    /// `ultra`.
    Ultra,
}

impl Thinking {
    /// Every level, lowest first.
    pub const ALL: [Thinking; 8] = [
        Thinking::None,
        Thinking::Minimal,
        Thinking::Low,
        Thinking::Medium,
        Thinking::High,
        Thinking::XHigh,
        Thinking::Max,
        Thinking::Ultra,
    ];

    /// The level as front matter spells it.
    pub const fn as_str(self) -> &'static str {
        ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"][self as usize]
    }
}
