//! Prompts that are read at run time.

mod bound;
mod budget;
mod dispatch;
mod evaluate;
mod interpret;
mod manifest;
mod record;
mod registry;
mod revisions;
mod rollout;
mod skill;
mod template;
mod variables;
mod watch;

pub use bound::Bound;
pub use manifest::{Manifest, ManifestEntry, ManifestFile, ManifestInput};
pub use registry::{Registry, RegistryBuilder, Resolved};
pub use revisions::{MemoryRevisionStore, NewRevision, Revision, RevisionStore};
pub use rollout::{OverrideKind, Rollout, RolloutOverride, RolloutScope, Selection, Variant};
pub use skill::{Skill, SkillSummary, Skills};
pub use template::Template;
pub use watch::{Watcher, watch};
