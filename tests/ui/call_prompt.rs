use promptfile::{Prompt, prompt};

prompt!("good/slug.md");
prompt!("good/chat.prompt");
prompt!("good/third.liquid");
prompt!("good/typed.prompt.md");

fn variables() {
    let _ = Slug { user_prompt: "typo" };
    let _ = Slug::<&str> {};
    let _ = Slug { userPrompt: vec!["a list"] };
    let _ = Typed { guests: "four", tone: TypedTone::Brief };
}

fn methods() {
    let _ = Chat { heat: 0.5 }.render();
    let _ = Chat { heat: 0.5 }.config();
    let _ = Third { stops: &[] }.render();
    let _ = Slug { userPrompt: Chat { heat: 0.5 } };
}

fn main() {}
