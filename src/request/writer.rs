//! The sink that writes messages into a request body.

use prompt_core::Trim;

use super::{Api, escape, options, refusal};
use crate::json::write_json;
use crate::render::{Buffer, Edges, Sink, Text, no_messages};
use crate::{Data, Error, Result, Role};

/// The most JSON around a message that has no options.
pub(super) const FRAME_BYTES: usize = r#"{"role":"assistant","content":""},"#.len();
const MESSAGES: &str = r#""messages":["#;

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
        let mut list = List::None;
        // Nothing comes before OpenAI's messages, so even the first takes the short way.
        if dialect.api == Api::OpenAi {
            out.push(MESSAGES);
            list = List::Messages;
        }
        Writer { out, capacity, dialect, list, is_open: false, has_block: false }
    }

    /// Ends the body of the prompt `id`.
    pub fn finish(&mut self, id: &str) -> Result {
        if self.list == List::System {
            return Err(only_system(id));
        }
        if self.list == List::None || self.out.as_str().ends_with('[') {
            return Err(no_messages(id));
        }
        self.replace_last("]}");
        Ok(())
    }

    /// Writes `text` over the last byte.
    #[inline]
    fn replace_last(&mut self, text: &str) {
        let last = self.out.position() - 1;
        self.out.cut(last, last..last);
        self.out.push(text);
    }

    #[inline(never)]
    fn open_any(&mut self, role: Role, options: Option<&Data<'static>>) -> Result {
        let mark = options.map_or(Ok(None), |all| options::cache_mark(self.dialect.api, all))?;
        if self.list != List::Messages {
            if role == Role::System {
                if self.list == List::None {
                    self.out.push(r#""system":["#);
                }
                self.list = List::System;
                return self.open_block(mark);
            }
            if self.list == List::System {
                self.replace_last("],");
            }
            self.out.push(MESSAGES);
            self.list = List::Messages;
        }
        self.out.push(match role {
            Role::System if self.dialect.has_developer => r#"{"role":"developer","content":""#,
            _ => opening(role),
        });
        if mark.is_none() {
            return Ok(());
        }
        self.has_block = true;
        self.replace_last("[");
        self.open_block(mark)
    }

    /// Ends the message around a block that has been closed.
    #[inline(never)]
    fn close_block(&mut self) {
        self.has_block = false;
        self.replace_last("]},");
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

    /// With the role known at compile time, the usual case is a test and one constant to copy.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, role: Role, options: Option<&Data<'static>>) -> Result {
        self.is_open = true;
        if options.is_some() || self.list != List::Messages || self.dialect.has_developer {
            return self.open_any(role, options);
        }
        self.out.push(opening(role));
        Ok(())
    }

    #[inline]
    fn close(&mut self) {
        self.is_open = false;
        self.out.push(r#""},"#);
        if self.has_block {
            self.close_block();
        }
    }
}

/// A message up to its text.
#[inline]
fn opening(role: Role) -> &'static str {
    match role {
        Role::System => r#"{"role":"system","content":""#,
        Role::User => r#"{"role":"user","content":""#,
        Role::Assistant => r#"{"role":"assistant","content":""#,
    }
}

#[cold]
fn only_system(id: &str) -> Error {
    let api = Api::Anthropic.title();
    refusal(format!("`{id}` has only system text, and {api} API needs one or more `messages`"))
}
