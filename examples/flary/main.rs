//! A Flary file: declared inputs become a nested struct, an enum and an `Option`.

use promptfile::{Prompt, prompt};
use serde::Serialize;

prompt!("support.prompt.md");

#[derive(Serialize)]
struct Order {
    item: &'static str,
    total: f64,
}

fn main() {
    let support = Support {
        customer: SupportCustomer { name: "Pip" },
        question: "Where is my lamp?",
        orders: [Order { item: "lamp", total: 18.0 }],
        tone: SupportTone::Warm,
        note: None,
    };
    println!("{}", support.render());
    println!(
        "limits: {:?}\nsource: {}\nrendered: {}",
        Support::INFO.limits,
        Support::INFO.source_hash,
        support.rendered_hash()
    );
}
