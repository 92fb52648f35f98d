//! `promptfile render`.

use std::path::PathBuf;

use clap::Args;
use prompt_syntax::printable;
use promptfile::{Bound, Diagnostic, Format, Message, Template};
use serde_json::{Value, json};

use super::open;
use crate::console::{self, HEADING};
use crate::failure::Result;
use crate::vars::Vars;

#[derive(Args)]
pub struct Render {
    /// The prompt's path, its name without the extension, or its id
    file: PathBuf,
    #[command(flatten)]
    vars: Vars,
    /// Print `text` or `messages`, with `config`, `info` and `warnings`
    #[arg(long)]
    json: bool,
}

impl Render {
    pub fn run(&self) -> Result {
        let (location, template, variables) = open(&self.file, |tree| self.vars.read(tree))?;
        let failed = |error| location.package.failure(&error);
        let bound = template.bind(&variables).map_err(failed)?;
        if self.json {
            let report = report(&template, &bound).map_err(failed)?;
            return console::print_json(&format!("{report:#}"));
        }
        // A preview shouldn't pass values that the application would be refused.
        bound.config().map_err(failed)?;
        if template.has_roles() {
            console::print(&transcript(&bound.messages().map_err(failed)?))
        } else {
            console::print_exact(&bound.render().map_err(failed)?)
        }
    }
}

/// Content is indented, so that no value can pass for the heading of another message.
fn transcript(messages: &[Message]) -> String {
    let block = |Message { role, content, provider_options }: &Message| {
        let options = provider_options.as_ref().map(|options| format!(" {}", json!(options)));
        let options = printable(&options.unwrap_or_default());
        format!(
            "{HEADING}[{role}]{HEADING:#}{options}\n{}",
            console::printable_lines(content, "  ")
        )
    };
    messages.iter().map(block).collect::<Vec<_>>().join("\n")
}

fn report(template: &Template, bound: &Bound<'_>) -> promptfile::Result<Value> {
    let (mut info, format) = template.with_info(|info| (json!(info), info.format));
    let mut report = if template.has_roles() {
        json!({ "messages": bound.messages()? })
    } else {
        let text = bound.render()?;
        if format == Format::Flary {
            info["renderedHash"] = promptfile::sha256(&text).into();
        }
        json!({ "text": text })
    };
    report["config"] = json!(*bound.config()?);
    report["info"] = info;
    report["warnings"] = template.warnings().iter().map(Diagnostic::marked).collect();
    Ok(report)
}
