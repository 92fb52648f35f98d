//! Speaks to Cargo. Each directive is one line, so no text of a user's may hold a line break.

use std::path::Path;

use prompt_syntax::{Severity, printable, relative_path};

use super::Generated;

pub(super) fn report(generated: &Generated, package: &Path) {
    let package = package.canonicalize().unwrap_or_else(|_| package.to_owned());
    for dependency in &generated.dependencies {
        // Cargo watches a folder at every depth, and a file whose name can't be said through its folder.
        let sayable = dependency
            .ancestors()
            .map(|path| relative_path(&package, path))
            .find(|path| printable(path) == *path && path.trim() == path);
        println!(
            "cargo::rerun-if-changed={}",
            sayable.filter(|path| !path.is_empty()).as_deref().unwrap_or(".")
        );
    }
    for (severity, text) in
        generated.diagnostics.iter().flat_map(|diagnostics| diagnostics.rendered(false))
    {
        text.lines().for_each(|line| say(severity, line));
    }
}

pub(super) fn error(message: &str) {
    say(Severity::Error, message);
}

fn say(severity: Severity, line: &str) {
    println!("cargo::{}={}", severity.as_str(), printable(line));
}
