use prompt_core::Trim;

use super::{Edges, Layout, Measure, Sink};
use crate::telemetry::Subject;
use crate::{Data, Error, ErrorKind, Message, Result, Role};

/// Collects messages.
pub(crate) struct Messages<'a> {
    plan: &'a Measure,
    done: Vec<Message>,
    current: Message,
}

impl Messages<'_> {
    /// The messages that `write` makes, each allocated at the size in `plan`.
    pub fn collect(
        plan: &Measure,
        layout: Layout,
        subject: Subject<'_>,
        write: impl FnOnce(&mut Messages<'_>) -> Result,
    ) -> Result<Vec<Message>> {
        let mut out = Messages {
            plan,
            done: Vec::with_capacity(plan.messages.max(1)),
            current: Message::user(""),
        };
        if layout != Layout::Roles {
            out.open(Role::User, None)?;
        }
        let written = write(&mut out);
        if layout != Layout::Roles {
            out.close();
        }
        let result = written.and_then(|()| {
            if out.done.is_empty() { Err(no_messages(subject.id)) } else { Ok(out.done) }
        });
        subject
            .report(result, |messages| messages.iter().map(|message| message.content.len()).sum())
    }
}

pub(crate) fn no_messages(id: &str) -> Error {
    Error::new(ErrorKind::NoMessages, format!("`{id}` has no message for these values"))
}

impl Sink for Messages<'_> {
    #[inline]
    fn str(&mut self, text: &str) {
        self.current.content.push_str(text);
    }

    #[inline]
    fn position(&self) -> usize {
        self.current.content.len()
    }

    fn trim(&mut self, edges: &Edges, trim: Trim) {
        edges.trim_string(&mut self.current.content, trim);
    }

    fn open(&mut self, role: Role, options: Option<&Data<'static>>) -> Result {
        let content = String::with_capacity(self.plan.message_bytes(self.done.len()));
        self.current = Message { role, content, provider_options: options.cloned() };
        Ok(())
    }

    fn close(&mut self) {
        self.done.push(std::mem::replace(&mut self.current, Message::user("")));
    }
}
