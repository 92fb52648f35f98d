//! Finds the package and the folder that a path literal belongs to.

use std::path::{Path, PathBuf};
use std::{env, fs};

use prompt_syntax::{Code, Diagnostic, Diagnostics, Project};
use syn::LitStr;

pub(crate) struct Located {
    pub project: Project,
    /// The prompt, relative to the project root.
    pub path: String,
    /// `CARGO_MANIFEST_DIR`, with links resolved.
    pub manifest_dir: PathBuf,
}

pub(crate) fn locate(literal: &LitStr) -> Result<Located, Diagnostics> {
    let written = literal.value();
    let manifest_dir =
        PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| ".".into()));
    let manifest_dir = Project::rooted(&manifest_dir).map_err(|problem| *problem)?.root;
    // The literal's span, unlike the call's, is in the user's file even inside `macro_rules!`.
    let caller = literal
        .span()
        .unwrap()
        .local_file()
        .and_then(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
    // Another crate's macro, or a trybuild case, belongs to a package other than the one being built.
    let out_dir = env::var_os("OUT_DIR").and_then(|folder| fs::canonicalize(folder).ok());
    let source =
        caller.as_ref().filter(|folder| out_dir.is_none_or(|out| !folder.starts_with(out)));
    let package = source
        .and_then(|folder| folder.ancestors().find(|folder| folder.join("Cargo.toml").is_file()));
    let project = Project::load(package.unwrap_or(&manifest_dir))?;
    let path = match caller {
        Some(folder) => project.locate(&written, &folder),
        None if written.starts_with("@/") => project.locate(&written, &manifest_dir),
        None => by_search(&project, &written, &literal.token().to_string(), &manifest_dir),
    };
    Ok(Located { path: path.map_err(|problem| *problem)?, project, manifest_dir })
}

/// rust-analyzer doesn't say which file a literal is in, so this tries each Rust file that holds it.
fn by_search(
    project: &Project,
    written: &str,
    token: &str,
    package: &Path,
) -> Result<String, Box<Diagnostic>> {
    let sources = Project::rooted(package)?
        .files_below("")?
        .into_iter()
        .filter(|path| path.ends_with(".rs"))
        .map(|path| package.join(path));
    let callers =
        sources.filter(|source| fs::read_to_string(source).is_ok_and(|text| text.contains(token)));
    let mut paths: Vec<_> = callers
        .filter_map(|source| project.locate(written, source.parent()?).ok())
        .filter(|path| project.root.join(path).is_file())
        .collect();
    paths.sort_unstable();
    paths.dedup();
    let help = "save this file, or write the path from the project root, as in `@/src/prompt.md`";
    match paths.len() {
        1 => Ok(paths.remove(0)),
        0 => Err(Box::new(Diagnostic::new(
            Code::ReadFailed,
            written,
            format!("can't find `{written}` beside any file that names it"),
            help,
        ))),
        _ => Err(Box::new(Diagnostic::new(
            Code::AmbiguousPath,
            written,
            format!("the editor can't tell which file `{written}` is: {}", paths.join(" or ")),
            help,
        ))),
    }
}
