// The shape in which both runners give a prompt's output. The compiled one includes this file.

/// `text` or `messages`, with `config` and `info`.
pub fn output(
    text: promptfile::Result<String>,
    messages: promptfile::Result<Vec<promptfile::Message>>,
    config: promptfile::Result<std::borrow::Cow<'static, promptfile::Config>>,
    info: &promptfile::Info<'_>,
) -> promptfile::Result<serde_json::Value> {
    let (messages, mut output) = (messages?, serde_json::json!({ "config": *config?, "info": info }));
    match text {
        Err(error) if error.kind() == promptfile::ErrorKind::HasRoles => output["messages"] = serde_json::json!(messages),
        text => {
            let text = text?;
            assert_eq!(messages, [promptfile::Message::user(&text)]);
            if info.format == promptfile::Format::Flary {
                output["info"]["renderedHash"] = promptfile::sha256(&text).into();
            }
            output["text"] = text.into();
        }
    }
    Ok(output)
}
