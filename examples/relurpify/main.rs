//! A Relurpify file: a default makes a field optional, and a code span stays as it is.

use promptfile::{Prompt, prompt};

prompt!("decide.prompt");

fn main() {
    println!("{} {:?}\n", Decide::INFO.id, Decide::INFO.tags);
    println!("{}", Decide { tools: "search, open", guidance: None }.render());
}
