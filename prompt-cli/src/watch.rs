//! Runs a command again when the prompts change.

use std::path::{Path, PathBuf};
use std::sync::mpsc;

use crate::console;
use crate::failure::{Failure, Result};
use crate::project::{Packages, Survey, is_build_output};

/// Calls `run` with the prompts at `paths`: once or, with `watch`, after each change as well.
pub fn each_survey(paths: &[PathBuf], watch: bool, run: impl Fn(&Survey) -> Result) -> Result {
    if !watch {
        return run(&Survey::of(paths));
    }
    let (sender, changes) = mpsc::channel();
    let failed = |error: promptfile::Error| Failure::Message(error.to_string());
    let (mut watched, mut watcher, mut last) = (Vec::new(), None, None);
    loop {
        // An edit of promptfile.yaml can move the root. Watching before reading misses no change.
        let folders = Packages::new().folders_behind(paths);
        if folders != watched {
            let (tops, sender) = (folders.clone(), sender.clone());
            let fresh = promptfile::__private::watch(
                &folders,
                move |path| tops.iter().any(|top| matters(path, top)),
                move |change| drop(sender.send(change)),
            );
            watcher.replace(fresh.map_err(failed)?);
            watched = folders;
        }
        // Our own output may be a file in the project, and mustn't set off another run.
        let survey = Survey::of(paths);
        let fingerprint = Some(survey.fingerprint());
        if fingerprint != last {
            last = fingerprint;
            if let Err(failure) = run(&survey) {
                failure.report();
            }
            if console::is_closed() {
                return Ok(());
            }
            console::note("watching for changes");
        }
        changes.recv().unwrap_or(Ok(())).map_err(failed)?;
    }
}

/// Builds and version control write many files, none of them a prompt.
fn matters(path: &Path, top: &Path) -> bool {
    let mut folders = path.ancestors().take_while(|folder| *folder != top);
    path.starts_with(top)
        && !folders.any(|folder| folder.ends_with(".git") || is_build_output(folder))
}
