//! One prompt through three client libraries. Each module is meant to be copied.

pub mod with_async_openai;
pub mod with_genai;
pub mod with_rig;

promptfile::prompt!("answer.prompt");

/// Any error.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
