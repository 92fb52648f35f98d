//! An override, a live reload, and a broken edit that changes nothing.

use std::error::Error;
use std::fs;
use std::sync::mpsc;
use std::time::Duration;

use promptfile::{Registry, prompt};

prompt!("greet.md");

fn main() -> Result<(), Box<dyn Error>> {
    let layer = tempfile::tempdir()?;
    let registry = Registry::builder().embed([Greet::INFO]).layer(layer.path()).build()?;
    let greet = Greet { name: "Ada" };
    print!("built in: {}", registry.render(&greet)?);

    let written = registry.materialize(layer.path())?;
    let (reports, reloads) = mpsc::channel();
    let _watcher = registry.watch(move |report| drop(reports.send(report)))?;

    let original = fs::read_to_string(&written[0])?;
    for (old, new) in [("Hello", "Good morning"), ("{{name}}", "{{nmae}}")] {
        fs::write(&written[0], original.replace(old, new))?;
        if let Err(error) = reloads.recv_timeout(Duration::from_secs(30))? {
            println!("refused: {error}");
        }
        print!("now: {}", registry.render(&greet)?);
    }
    Ok(())
}
