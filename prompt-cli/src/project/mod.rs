//! Which package a file belongs to, which files are prompts, and what they hold.

mod literals;
mod package;
mod search;
mod survey;

pub use package::{Location, Package, Packages};
pub use search::is_build_output;
pub use survey::Survey;
