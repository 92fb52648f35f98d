//! Reads prompt files into one checked tree.
//!
//! A front end for each format makes the [`tree`]; the checker then proves the role structure
//! and infers a [`Shape`] for each variable. The code generator and the interpreter both start
//! from the resulting [`Template`]. Applications depend on `promptfile` instead.

mod check;
mod contract;
mod diagnostic;
mod document;
pub mod filters;
mod formats;
pub mod limits;
mod liquid;
mod project;
mod replacement;
mod roles;
mod scope;
mod session;
mod shape;
mod source;
mod suggest;
mod template;
pub mod tree;
mod weight;
mod yaml;

pub use contract::Mismatch;
pub use diagnostic::{Code, Diagnostic, Diagnostics, Severity, printable};
pub use document::read_yaml;
pub use formats::{FileName, Markdown, parse};
pub use project::{
    CONFIG_FILE, Files, Level, Project, WarningLevels, prompts_folder, relative_path,
};
pub use shape::{Declared, DeclaredType, Kind, Shape, ShapeId, Uses};
pub use source::{Source, Span};
pub use suggest::closest;
pub use template::{Metadata, Parsed, Settings, Template};
