fn main() {
    prompt_build::compile("prompts");
}
