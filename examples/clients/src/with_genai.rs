//! genai writes its own body, so it gets the messages and the settings that this prompt uses.

use genai::Client;
use genai::chat::{ChatMessage, ChatOptions, ChatRequest};
use promptfile::{Prompt, Role};

use crate::Result;

/// The model's answer to `prompt`.
pub async fn ask(client: &Client, prompt: &impl Prompt) -> Result<String> {
    let config = prompt.try_config()?;
    let messages = prompt.try_messages()?.into_iter().map(|message| match message.role {
        Role::System => ChatMessage::system(message.content),
        Role::User => ChatMessage::user(message.content),
        Role::Assistant => ChatMessage::assistant(message.content),
    });
    let options = ChatOptions {
        temperature: config.temperature,
        max_tokens: config.max_tokens,
        ..ChatOptions::default()
    };
    let model = config.model.as_deref().ok_or("the prompt names no model")?;
    let request = ChatRequest::new(messages.collect());
    let response = client.exec_chat(model, request, Some(&options)).await?;
    Ok(response.into_first_text().ok_or("the answer has no text")?)
}
