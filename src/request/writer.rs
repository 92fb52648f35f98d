//! The sink that writes messages into a request body.

use prompt_core::Trim;

use super::{Api, escape, options, refusal};
use crate::json::write_json;
use crate::render::{Buffer, Edges, Sink, Text, no_messages};
use crate::{Data, Result, Role};

/// The most JSON around a message that has no options.
pub(super) const FRAME_BYTES: usize = r#"{"role":"assistant","content":""},"#.len();

/// How one request spells its messages.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub api: Api,
    /// Whether system messages have the role `developer`.
    pub has_developer: bool,
}

/// The list that the body has got to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum List {
    None,
    /// Anthropic's `system`.
    System,
    Messages,
}

/// Follows the head of a body. Each message ends with a comma, and the last gives it up.
pub(super) struct Writer<'a, 'b> {
    out: &'a mut Buffer<'b>,
    capacity: usize,
    dialect: Dialect,
    list: List,
    is_open: bool,
    /// Whether the open message's content is a list of one block, and not a string.
    has_block: bool,
}

impl<'a, 'b> Writer<'a, 'b> {
    /// `capacity` is what `out` was allocated with.
    #[inline]
    pub fn new(out: &'a mut Buffer<'b>, capacity: usize, dialect: Dialect) -> Self {
        Writer { out, capacity, dialect, list: List::None, is_open: false, has_block: false }
    }

    /// Ends the body of the prompt `id`.
    pub fn finish(&mut self, id: &str) -> Result {
        match self.list {
            List::None => Err(no_messages(id)),
            List::System => Err(refusal(format!(
                "`{id}` has only system text, and {} API needs a user message in `messages`",
                Api::Anthropic.title()
            ))),
            List::Messages => {
                self.end_list();
                self.out.push("}");
                Ok(())
            }
        }
    }

    #[inline]
    fn end_list(&mut self) {
        let comma = self.out.position() - 1;
        self.out.cut(comma, comma..comma);
        self.out.push("]");
    }

    #[inline]
    fn enter(&mut self, list: List) {
        if self.list == list {
            return;
        }
        if self.list == List::System {
            self.end_list();
            self.out.push(",");
        }
        match list {
            List::System => self.out.push(r#""system":["#),
            _ => self.out.push(r#""messages":["#),
        }
        self.list = list;
    }

    /// Writes a text block up to its text. The cache mark comes first, so that closing needs no options.
    fn open_block(&mut self, mark: Option<&Data<'_>>) -> Result {
        self.out.push(r#"{"type":"text","#);
        if let Some(mark) = mark {
            self.out.push(match self.dialect.api {
                Api::OpenAi => r#""prompt_cache_breakpoint":"#,
                Api::Anthropic => r#""cache_control":"#,
            });
            write_json(self.out, mark, &[])?;
            self.out.push(",");
        }
        self.out.push(r#""text":""#);
        Ok(())
    }
}

impl Sink for Writer<'_, '_> {
    #[inline]
    fn str(&mut self, text: &str) {
        escape::push(self.out, text, self.capacity);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&mut self, (_, escaped): Text) {
        self.out.push(escaped);
    }

    #[inline]
    fn word(&mut self, word: &str) {
        self.out.push(word);
    }

    #[inline]
    fn position(&self) -> usize {
        self.out.position()
    }

    #[inline]
    fn trim(&mut self, edges: &Edges, trim: Trim) {
        // Between messages, the edges would take in JSON that is already closed.
        if self.is_open {
            escape::trim(self.out, edges, trim);
        }
    }

    fn open(&mut self, role: Role, options: Option<&Data<'static>>) -> Result {
        let Dialect { api, has_developer } = self.dialect;
        let mark = options.map_or(Ok(None), |options| options::cache_mark(api, options))?;
        self.is_open = true;
        if api == Api::Anthropic && role == Role::System && self.list != List::Messages {
            self.enter(List::System);
            return self.open_block(mark);
        }
        self.enter(List::Messages);
        // A push in each arm has a constant length, which makes it a few moves.
        match role {
            Role::System if has_developer => self.out.push(r#"{"role":"developer","content":"#),
            Role::System => self.out.push(r#"{"role":"system","content":"#),
            Role::User => self.out.push(r#"{"role":"user","content":"#),
            Role::Assistant => self.out.push(r#"{"role":"assistant","content":"#),
        }
        self.has_block = mark.is_some();
        if self.has_block {
            self.out.push("[");
            return self.open_block(mark);
        }
        self.out.push("\"");
        Ok(())
    }

    fn close(&mut self) {
        self.is_open = false;
        if self.has_block {
            self.out.push(r#""}]},"#);
        } else {
            self.out.push(r#""},"#);
        }
    }
}
