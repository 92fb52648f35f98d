use promptfile::Prompt;

#[derive(Prompt)]
#[prompt("good/slug.md")]
struct Typo {
    user_prompt: String,
    budget: u32,
}

#[derive(Prompt)]
#[prompt("good/slug.md")]
struct Missing;

#[derive(Prompt)]
#[prompt("good/slug.md")]
struct WrongType {
    #[prompt(rename = "userPrompt")]
    ideas: Vec<String>,
}

struct File {
    name: String,
}

#[derive(Prompt)]
#[prompt("good/review.liquid")]
struct NoSuchMember {
    files: Vec<File>,
}

#[derive(Prompt)]
#[prompt("good/chat.prompt")]
struct Chat {
    heat: f32,
}

#[derive(Prompt)]
#[prompt("good/third.liquid")]
struct Third {
    stops: Vec<u8>,
}

#[derive(Prompt)]
struct NoPath;

#[derive(Prompt)]
#[prompt("good/slug.md", allow("syntax"))]
struct BadOption {
    #[prompt(ignore)]
    idea: u8,
}

#[derive(Prompt)]
#[prompt("good/slug.md")]
enum NoStruct {}

fn main() {
    let _ = (Chat { heat: 1.0 }.render(), Third { stops: Vec::new() }.messages());
}
