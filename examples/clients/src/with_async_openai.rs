//! async-openai takes a ready body through its `byot` feature, so every setting arrives.

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::CreateChatCompletionResponse;
use promptfile::{Renderable, request};
use serde_json::value::RawValue;

use crate::Result;

/// The model's answer to `prompt`.
pub async fn ask(client: &Client<OpenAIConfig>, prompt: &impl Renderable) -> Result<String> {
    let body = RawValue::from_string(request::openai(prompt)?)?;
    let response: CreateChatCompletionResponse = client.chat().create_byot(body).await?;
    let choice = response.choices.into_iter().next();
    Ok(choice.and_then(|choice| choice.message.content).ok_or("the answer has no text")?)
}
