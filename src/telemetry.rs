//! The `tracing` events. Without that feature, all of this compiles to nothing.

use crate::{Error, Info, Result};

/// Which prompt an event is about.
#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    /// The prompt's id.
    pub id: &'a str,
    /// The hash of its source.
    pub source_hash: &'a str,
    /// `compiled`, `override` or `interpreted`.
    pub origin: &'static str,
}

impl<'a> Subject<'a> {
    /// A prompt that was compiled into the program.
    #[inline]
    pub const fn compiled(id: &'a str, source_hash: &'a str) -> Self {
        Subject { id, source_hash, origin: "compiled" }
    }

    #[inline]
    pub(crate) const fn of(info: &Info<'a>) -> Self {
        Subject::compiled(info.id, info.source_hash)
    }

    /// Reports `error`, and passes it on.
    #[inline]
    pub(crate) fn failed(self, error: Error) -> Error {
        // The error's text is left out, as a user's own impl may have put a value in it.
        #[cfg(feature = "tracing")]
        tracing::warn!(
            name: "prompt.resolve_failed",
            target: "promptfile",
            id = self.id,
            source_hash = self.source_hash,
            origin = self.origin,
            cause = ?error.kind(),
            "prompt.resolve_failed"
        );
        error
    }

    /// Reports `result`, whose output has `size` bytes.
    #[inline]
    #[cfg_attr(not(feature = "tracing"), expect(unused_variables))]
    pub(crate) fn report<T>(self, result: Result<T>, size: fn(&T) -> usize) -> Result<T> {
        #[cfg(feature = "tracing")]
        if let Ok(output) = &result {
            tracing::info!(
                name: "prompt.resolved",
                target: "promptfile",
                id = self.id,
                source_hash = self.source_hash,
                origin = self.origin,
                size = size(output),
                "prompt.resolved"
            );
        }
        result.map_err(|error| self.failed(error))
    }
}
