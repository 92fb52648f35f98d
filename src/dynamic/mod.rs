//! Prompts that are read at run time.

mod budget;
mod dispatch;
mod evaluate;
mod interpret;
mod manifest;
mod registry;
mod template;
mod variables;
mod watch;

pub use manifest::{Manifest, ManifestEntry, ManifestFile, ManifestInput};
pub use registry::{Registry, RegistryBuilder, Resolved};
pub use template::{Bound, Template};
pub use watch::{Watcher, watch};
