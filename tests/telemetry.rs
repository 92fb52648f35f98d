//! The `tracing` events. Whether an event is wanted is cached for the whole process, so this has its own.

use std::fmt::{Debug, Write};
use std::sync::{Arc, Mutex};

use promptfile::{Prompt, Registry, Template, prompt, render};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

struct Recorder(Arc<Mutex<Vec<String>>>);

impl Subscriber for Recorder {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target() == "promptfile"
    }

    fn event(&self, event: &Event<'_>) {
        let mut line = event.metadata().name().to_owned();
        event.record(&mut |field: &Field, value: &dyn Debug| {
            if field.name() != "message" {
                write!(line, " {field}={value:?}").unwrap();
            }
        });
        self.0.lock().unwrap().push(line);
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

prompt!("it/prompts/greet.md");
prompt!("it/prompts/third.liquid");

#[test]
fn each_render_is_one_event_without_values() {
    let events = Arc::default();
    tracing::subscriber::set_global_default(Recorder(Arc::clone(&events))).unwrap();
    let layer = tempfile::tempdir().unwrap();
    std::fs::write(layer.path().join("greet.md"), "{{name}}").unwrap();
    let registry = Registry::builder().embed([Greet::INFO]).layer(layer.path()).build().unwrap();
    let greet = Greet { name: "private" };

    let _ = (greet.render(), greet.messages(), render!("it/prompts/greet.md", name = "private"));
    registry.render(&greet).unwrap();
    Third { stops: &["private"] }.try_render().unwrap_err();
    Template::parse("own.md", "{{name}}")
        .unwrap()
        .render(&serde_json::json!({ "other": "private" }))
        .unwrap_err();

    let (greet, third, own) =
        (Greet::INFO.source_hash, Third::INFO.source_hash, promptfile::sha256("{{name}}"));
    let compiled =
        format!(r#"prompt.resolved id="greet" source_hash="{greet}" origin="compiled" size=16"#);
    let expected = [
        compiled.clone(),
        compiled.clone(),
        compiled,
        format!(r#"prompt.resolved id="greet" source_hash="{own}" origin="override" size=7"#),
        format!(
            r#"prompt.resolve_failed id="tests/it/prompts/third" source_hash="{third}" origin="compiled" cause=OutOfRange"#
        ),
        format!(
            r#"prompt.resolve_failed id="own" source_hash="{own}" origin="interpreted" cause=ExtraKey"#
        ),
    ];
    assert_eq!(*events.lock().unwrap(), expected);
}
