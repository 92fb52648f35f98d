use std::ops::Deref;

use crate::Info;

/// The prompts of a build, in order of id. `include_prompts!` declares one as `ALL`.
#[derive(Clone, Copy, Debug)]
pub struct Catalog(&'static [&'static Info<'static>]);

impl Catalog {
    #[doc(hidden)]
    pub const fn sorted_by_id(prompts: &'static [&'static Info<'static>]) -> Self {
        Catalog(prompts)
    }

    /// The prompt with this id, such as `support/answer`, `summary@v2` or a declared `agent.react`.
    pub fn get(&self, id: &str) -> Option<&'static Info<'static>> {
        self.0.binary_search_by_key(&id, |info| info.id).ok().map(|index| self.0[index])
    }

    /// The prompts that have this tag.
    pub fn tagged<'a>(
        &self,
        tag: &'a str,
    ) -> impl Iterator<Item = &'static Info<'static>> + use<'a> {
        self.into_iter().filter(move |info| info.tags.contains(&tag))
    }

    /// Every version of a prompt: those whose id is `name`, or `name` and `@version`.
    pub fn versions<'a>(
        &self,
        name: &'a str,
    ) -> impl Iterator<Item = &'static Info<'static>> + use<'a> {
        self.into_iter().filter(move |info| {
            info.id.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('@'))
        })
    }

    /// One version of a prompt.
    pub fn version(&self, name: &str, version: &str) -> Option<&'static Info<'static>> {
        self.versions(name).find(|info| info.version == Some(version))
    }
}

impl Deref for Catalog {
    type Target = [&'static Info<'static>];

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl IntoIterator for Catalog {
    type Item = &'static Info<'static>;
    type IntoIter = std::iter::Copied<std::slice::Iter<'static, Self::Item>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().copied()
    }
}
