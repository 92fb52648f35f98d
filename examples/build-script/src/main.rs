//! A struct for each file in `prompts/`, in modules that mirror its folders.

use promptfile::Prompt;

mod prompts {
    promptfile::include_prompts!();
}

fn main() {
    println!("{}", prompts::Slug { userPrompt: "add a CSV exporter" }.render());

    let answer = prompts::support::Answer {
        style: prompts::HouseStyle { product: "Ledger" },
        question: "How do I export?",
        links: &["docs/export", "docs/formats"],
        team: "support",
    };
    println!("{}\n", answer.render());

    for info in prompts::ALL {
        println!("{} {:?}", info.id, info.tags);
    }
}
