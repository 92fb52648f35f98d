//! Prompts that are read at run time.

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

pub use manifest::{Manifest, ManifestEntry, ManifestFile, ManifestInput};
pub use registry::{Registry, RegistryBuilder, Resolved};
pub use revisions::{MemoryRevisionStore, NewRevision, Revision, RevisionStore};
pub use rollout::{OverrideKind, Rollout, RolloutOverride, RolloutScope, Selection, Variant};
pub use skill::{Skill, SkillSummary, Skills};
pub use template::{Bound, Template};
pub use watch::{Watcher, watch};
