//! Markdown that isn't a prompt, such as a skill: front matter, and a body without placeholders.

use prompt_core::Data;

use super::front_matter;
use crate::session::Session;
use crate::{Diagnostics, Source, WarningLevels, limits, project, yaml};

/// A Markdown file in its two parts.
#[derive(Clone, Debug, PartialEq)]
pub struct Markdown {
    /// The YAML front matter; [`Data::Nil`] if there is none.
    pub front_matter: Data<'static>,
    /// What follows it, with LF line ends.
    pub body: String,
}

impl Markdown {
    /// Splits `text`, the file at `path`.
    ///
    /// # Errors
    /// The file is too large, or its front matter is unclosed or isn't YAML.
    pub fn split(path: &str, text: &str) -> Result<Markdown, Diagnostics> {
        if text.len() > limits::FILE_BYTES {
            return Err((*project::too_large(path)).into());
        }
        let (files, levels) = (Vec::new(), WarningLevels::default());
        let session = &mut Session::new(Source::new(path, text), &files, &levels);
        let markdown = read(session).filter(|_| !session.failed());
        markdown.ok_or_else(|| session.take_diagnostics())
    }
}

fn read(session: &mut Session<'_>) -> Option<Markdown> {
    let whole = session.whole(0);
    if let Some(parts) = front_matter::split_optional(session, whole) {
        let front_matter = yaml::read(session, parts.header)?.to_data();
        return Some(Markdown { front_matter, body: session.slice(parts.body).to_owned() });
    }
    // Keys without a closing line would otherwise reach the model as text.
    if let Some(opening) = front_matter::opening(session, whole)
        && front_matter::first_entry(session.slice(whole.with(opening.end()..whole.end())))
            .is_some_and(front_matter::starts_with_key)
    {
        front_matter::require_closing(session, opening, whole)?;
    }
    Some(Markdown { front_matter: Data::Nil, body: session.slice(whole).to_owned() })
}
