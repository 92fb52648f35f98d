//! rig-core writes its own body, so it gets the messages and the settings that this prompt uses.

use promptfile::{Prompt, Role};
use rig_core::completion::{CompletionRequest, Message};
use rig_core::providers::openai::OpenAI;

use crate::Result;

/// The model's answer to `prompt`.
pub async fn ask(client: &OpenAI, prompt: &impl Prompt) -> Result<String> {
    let config = prompt.try_config()?;
    let messages = prompt.try_messages()?.into_iter().map(|message| match message.role {
        Role::System => Message::system(message.content),
        Role::User => Message::user(message.content),
        Role::Assistant => Message::assistant(message.content),
    });
    let request = CompletionRequest::from(messages.collect::<Vec<_>>())
        .temperature(config.temperature)
        .max_tokens(config.max_tokens.map(u64::from));
    let model = config.model.as_deref().ok_or("the prompt names no model")?;
    Ok(client.chat(model).call(request).await?.text())
}
