use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use prompt_syntax::{Diagnostic, Diagnostics, Parsed, Project, WarningLevels};
use serde_core::Serialize;

use super::budget::Weight;
use super::interpret::Interpreter;
use super::variables;
use crate::__private::Settings;
use crate::render::{self, Buffer, Layout, Measure, Sink};
use crate::telemetry::Subject;
use crate::{Config, Data, Error, Info, Message, Renderable, Result, SourceFile, json, renderable};

/// A prompt file that is read and checked at run time. Cloning it is cheap.
///
/// It takes any `Serialize` struct or map as its variables, and is as strict as the compiler: one
/// that is missing, unused or of the wrong type is an error.
///
/// ```
/// let template = promptfile::Template::parse("greet.md", "Hello, {{name}}!")?;
/// assert_eq!(template.render(&serde_json::json!({ "name": "Ada" }))?, "Hello, Ada!");
/// # Ok::<(), promptfile::Error>(())
/// ```
#[derive(Clone)]
pub struct Template(Arc<Loaded>);

struct Loaded {
    tree: prompt_syntax::Template,
    warnings: Vec<Diagnostic>,
    source_hash: String,
    /// For telemetry.
    origin: &'static str,
}

impl Template {
    /// Reads `source` in the format of `file_name`. It can't include other files.
    ///
    /// # Errors
    /// The problems in the file.
    pub fn parse(file_name: &str, source: &str) -> Result<Template> {
        Template::checked(
            prompt_syntax::parse(
                file_name,
                "",
                source,
                &Vec::<SourceFile<'_>>::new(),
                &WarningLevels::default(),
            ),
            "interpreted",
        )
    }

    /// Reads the file at `path` below the folder `root`, which neither it nor its includes may leave.
    ///
    /// # Errors
    /// The file can't be read, or has problems.
    pub fn load(root: impl AsRef<Path>, path: &str) -> Result<Template> {
        let located = Project::rooted(root.as_ref())
            .and_then(|project| Ok((project.locate(path, &project.root)?, project)));
        let (path, project) = located.map_err(|problem| Diagnostics::from(*problem))?;
        Template::checked(project.parse(&path, ""), "interpreted")
    }

    /// The template of a built-in prompt.
    pub(super) fn embedded(info: &Info<'_>) -> Result<Template> {
        let files = [info.includes, info.skill_files].concat();
        let mut parsed =
            prompt_syntax::parse(info.path, "", info.source, &files, &WarningLevels::default());
        parsed.template.iter_mut().for_each(|tree| tree.metadata.id = info.id.to_owned());
        Template::checked(parsed, "interpreted")
    }

    /// For the `promptfile` command, which reads files under a project's settings.
    #[doc(hidden)]
    pub fn checked(parsed: Parsed, origin: &'static str) -> Result<Template> {
        let Some(tree) = parsed.template else { return Err(parsed.diagnostics.into()) };
        let source_hash = crate::sha256(&tree.sources[0].text);
        Ok(Template(Arc::new(Loaded {
            tree,
            warnings: parsed.diagnostics.shown,
            source_hash,
            origin,
        })))
    }

    pub(super) fn is(&self, other: &Template) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn tree(&self) -> &prompt_syntax::Template {
        &self.0.tree
    }

    /// The declared id, or else the path without its extension.
    pub fn id(&self) -> &str {
        &self.0.tree.metadata.id
    }

    /// The SHA-256 of the file's text, in hex.
    pub fn source_hash(&self) -> &str {
        &self.0.source_hash
    }

    /// Whether the body is messages, so that [`render`](Template::render) refuses it.
    pub fn has_roles(&self) -> bool {
        self.0.tree.roles.is_some()
    }

    /// The file's warnings.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// Lends `inspect` what a compiled prompt has as `INFO`.
    pub fn with_info<T>(&self, inspect: impl FnOnce(&Info<'_>) -> T) -> T {
        self.0.tree.with_info(inspect)
    }

    /// Checks `variables` and keeps them, for more than one use or for a request body.
    ///
    /// # Errors
    /// A variable is missing, unused or of the wrong type.
    pub fn bind(&self, variables: &(impl Serialize + ?Sized)) -> Result<Bound<'static>> {
        self.bind_data(json::to_data(variables), false)
    }

    pub(super) fn bind_data<'a>(
        &self,
        variables: Result<Data<'a>>,
        allow_extra: bool,
    ) -> Result<Bound<'a>> {
        let inputs =
            variables.and_then(|variables| variables::inputs(self.tree(), variables, allow_extra));
        Ok(Bound {
            inputs: inputs.map_err(|error| self.subject().failed(error))?,
            template: self.clone(),
        })
    }

    /// The text.
    ///
    /// # Errors
    /// As [`bind`](Template::bind) and [`Bound::render`].
    pub fn render(&self, variables: &(impl Serialize + ?Sized)) -> Result<String> {
        self.bind(variables)?.render()
    }

    /// The messages. A prompt without role tags is one user message.
    ///
    /// # Errors
    /// As [`bind`](Template::bind) and [`Bound::messages`].
    pub fn messages(&self, variables: &(impl Serialize + ?Sized)) -> Result<Vec<Message>> {
        self.bind(variables)?.messages()
    }

    /// The model settings.
    ///
    /// # Errors
    /// As [`bind`](Template::bind) and [`Bound::config`].
    pub fn config(&self, variables: &(impl Serialize + ?Sized)) -> Result<Cow<'static, Config>> {
        self.bind(variables)?.config()
    }

    fn subject(&self) -> Subject<'_> {
        Subject { id: self.id(), source_hash: self.source_hash(), origin: self.0.origin }
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Template")
            .field("path", &self.tree().path())
            .finish_non_exhaustive()
    }
}

/// A [`Template`] with values for its variables.
#[derive(Clone, Debug)]
pub struct Bound<'a> {
    template: Template,
    inputs: Vec<Data<'a>>,
}

impl<'a> Bound<'a> {
    /// Every input by name, with nil for one that was left out, as a struct would give them.
    pub(super) fn into_variables(self) -> Data<'a> {
        let names = self.template.tree().input_shapes().map(|shape| shape.name.clone().into());
        Data::Map(names.zip(self.inputs).collect())
    }

    /// The text.
    ///
    /// # Errors
    /// The prompt has role tags, a member or item is missing, an object is printed, or a limit is passed.
    pub fn render(&self) -> Result<String> {
        let text = || {
            if self.template.has_roles() {
                return Err::<_, Error>(render::has_roles(self.template.id()));
            }
            let mut text = String::with_capacity(self.plan().bytes);
            let mut out = Buffer::new(&mut text);
            self.write_to(&mut out).map(|()| out.commit()).map(|()| text)
        };
        self.subject().report(text(), String::len)
    }

    /// The messages. A prompt without role tags is one user message.
    ///
    /// # Errors
    /// The values leave no message, a member or item is missing, an object is printed, or a limit is passed.
    pub fn messages(&self) -> Result<Vec<Message>> {
        renderable::messages(self)
    }

    /// The model settings.
    ///
    /// # Errors
    /// A computed setting isn't valid.
    pub fn config(&self) -> Result<Cow<'static, Config>> {
        Ok(self.settings()?.into_config())
    }
}

impl Renderable for Bound<'_> {
    fn subject(&self) -> Subject<'_> {
        self.template.subject()
    }

    fn layout(&self) -> Layout {
        if self.template.has_roles() { Layout::Roles } else { Layout::Computed }
    }

    fn settings(&self) -> Result<Settings> {
        match &self.template.tree().settings {
            prompt_syntax::Settings::Fixed(config) => Ok(Settings::Computed(config.clone())),
            prompt_syntax::Settings::Computed { nodes, uncertain } => {
                Interpreter::new(self.template.tree(), &self.inputs).settings(nodes, *uncertain)
            }
        }
    }

    /// Running the tree twice would cost more than growing a string, so this guesses that all is written once.
    fn plan(&self) -> Measure {
        let values =
            self.inputs.iter().map(Weight::of).map(|weight| weight.bytes + weight.items * 8);
        let texts = self.template.tree().sources.iter().map(|source| source.text.len());
        Measure::guessed(values.chain(texts).sum(), self.template.has_roles())
    }

    fn write_to<S: Sink>(&self, out: &mut S) -> Result {
        Interpreter::new(self.template.tree(), &self.inputs).body(out)
    }
}
