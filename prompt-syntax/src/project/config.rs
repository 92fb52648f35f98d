//! `promptfile.yaml`.

use glob::Pattern;

use crate::session::Session;
use crate::yaml::{self, Field};
use crate::{Code, Diagnostics, Files, Project, Severity, Source};

/// The name of the configuration file, which lies beside `Cargo.toml`.
pub const CONFIG_FILE: &str = "promptfile.yaml";

/// What becomes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It is dropped.
    Allow,
    /// It is shown.
    Warn,
    /// It is an error.
    Deny,
}

/// The level of each warning.
#[derive(Clone, Debug, Default)]
pub struct WarningLevels(Vec<(Code, Level)>);

impl WarningLevels {
    /// Sets the level of the warning with this code.
    ///
    /// # Errors
    /// No warning has the code. The text suggests one.
    pub fn set(&mut self, code: &str, level: Level) -> Result<(), String> {
        let warnings = || Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
        match warnings().find(|known| known.as_str() == code) {
            Some(&code) => self.0.push((code, level)),
            None => {
                return Err(crate::suggest::one_of(
                    code,
                    &warnings().map(|code| code.as_str()).collect::<Vec<_>>(),
                ));
            }
        }
        Ok(())
    }

    /// The severity of `code`, unless it is allowed.
    pub(crate) fn severity(&self, code: Code) -> Option<Severity> {
        match self.0.iter().rfind(|set| set.0 == code).map(|set| set.1) {
            None => Some(code.severity()),
            Some(Level::Allow) => None,
            Some(Level::Warn) => Some(Severity::Warning),
            Some(Level::Deny) => Some(Severity::Error),
        }
    }
}

/// Reads the file in `project`'s root into `project`.
pub(super) fn apply(project: &mut Project) -> Result<(), Diagnostics> {
    let package = project.clone();
    let text = package.read(CONFIG_FILE).map_err(|problem| *problem)?;
    project.config_file = Some(package.root.join(CONFIG_FILE));
    let session = &mut Session::new(Source::new(CONFIG_FILE, &text), &package, &package.warnings);
    let document = yaml::read(session, session.whole(0));
    for field in
        document.as_ref().map_or(&[][..], |document| document.expect_fields(session, CONFIG_FILE))
    {
        match field.key.as_str() {
            "root" => {
                let root = field
                    .value
                    .as_str()
                    .and_then(|root| package.root.join(root).canonicalize().ok());
                if let Some(root) =
                    field.expect(session, root.filter(|root| root.is_dir()), "a folder that exists")
                {
                    project.root = root;
                }
            }
            "include" => project.include = patterns(session, field),
            "exclude" => project.exclude = patterns(session, field),
            "warnings" => {
                for warning in field.value.expect_fields(session, "`warnings`") {
                    set_level(session, warning, &mut project.warnings);
                }
            }
            _ => field.report_unknown(session, &["root", "include", "exclude", "warnings"]),
        }
    }
    if session.failed() { Err(session.take_diagnostics()) } else { Ok(()) }
}

fn patterns(session: &mut Session<'_>, field: &Field) -> Vec<Pattern> {
    let texts = field.value.as_strings().or_else(|| Some(vec![field.value.as_str()?.to_owned()]));
    let patterns = texts
        .and_then(|texts| texts.iter().map(|text| super::search::pattern(text).ok()).collect());
    field
        .expect(session, patterns, "a list of globs, such as `[\"prompts/**/*.md\"]`")
        .unwrap_or_default()
}

fn set_level(session: &mut Session<'_>, warning: &Field, levels: &mut WarningLevels) {
    let level = match warning.value.as_str() {
        Some("allow") => Some(Level::Allow),
        Some("warn") => Some(Level::Warn),
        Some("deny") => Some(Level::Deny),
        _ => None,
    };
    let level = warning.expect(session, level, "`allow`, `warn` or `deny`").unwrap_or(Level::Warn);
    if let Err(help) = levels.set(&warning.key, level) {
        session.report(
            Code::UnknownKey,
            warning.key_span,
            format!("`{}` isn't the code of a warning", warning.key),
            help,
        );
    }
}
