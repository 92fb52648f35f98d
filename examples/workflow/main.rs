//! Two steps of a workflow: a sibling prompt, a shared fragment, and one prompt inside another.

use promptfile::{Prompt, prompt, render};

prompt!("spec.md");
prompt!("@/examples/shared/house-style.md");

fn main() {
    let idea = "add a CSV exporter";
    println!("{}", render!("@/examples/workflow/slug.md", userPrompt = idea));

    // The fragment is written straight into the text, with no string in between.
    let style = HouseStyle { product: "Ledger" };
    let spec = Spec { style, slug: "csv-export", words: 400, idea, constraints: None };
    println!("{}", spec.render());
}
