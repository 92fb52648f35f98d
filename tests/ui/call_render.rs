use promptfile::render;

struct File {
    name: String,
}

fn variables() {
    render!("good/slug.md", user_prompt = "typo");
    render!("good/slug.md");
    render!("good/slug.md", userPrompt = 1, budget = 2);
    render!("good/slug.md", userPrompt = 1, userPrompt = 2);
    render!("good/chat.prompt", heat = 1);
    render!("good/third.liquid", stops = [1]);
    render!("good/typed.prompt.md", guests = 1, tone = "long");
}

fn types(files: &[File]) {
    render!("good/slug.md", userPrompt = Some("optional"));
    render!("good/review.liquid", files);
    render!("good/review.liquid", files = 3);
    render!("good/whole.liquid", address = files[0]);
    render!("good/typed.prompt.md", guests = "four", tone = "full");
}

fn main() {}
