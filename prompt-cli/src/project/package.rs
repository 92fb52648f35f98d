//! The package that a file belongs to, whose root and settings apply to it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use prompt_syntax::{
    CONFIG_FILE, Code, Diagnostic, Diagnostics, Parsed, Project, prompts_folder, relative_path,
};

use super::literals;
use crate::console::{HERE, shown};
use crate::failure::Failure;

/// A Cargo package, or a folder of loose files.
pub struct Package {
    /// Where `Cargo.toml` and `promptfile.yaml` are.
    pub folder: PathBuf,
    pub project: Project,
    /// The folders below the root that the build helper is given, in order of precedence.
    bases: Vec<String>,
}

impl Package {
    fn load(folder: &Path) -> Result<Package, Diagnostics> {
        let project = Project::load(folder).map_err(|problems| placed(folder, problems))?;
        let written = literals::helper_folders(&folder.join("build.rs"));
        let bases = written.iter().filter_map(|base| project.below_root(base, folder).ok());
        Ok(Package { folder: folder.to_owned(), bases: bases.collect(), project })
    }

    /// The absolute `path` as seen from the root, unless it lies outside.
    pub fn below_root(&self, path: &Path) -> Option<String> {
        path.starts_with(&self.project.root).then(|| relative_path(&self.project.root, path))
    }

    /// The folder that the build helper is given, or would be, for the file at `path`.
    pub fn base_of(&self, path: &str) -> Option<&str> {
        let given = self.bases.iter().find(|base| Path::new(path).starts_with(base));
        given.map(String::as_str).or(Some(prompts_folder(path)).filter(|usual| !usual.is_empty()))
    }

    /// `problems` with paths from the current folder instead of from the root.
    pub fn placed(&self, problems: impl Into<Diagnostics>) -> Diagnostics {
        placed(&self.project.root, problems.into())
    }

    /// The failure for an `error` from rendering one of this package's prompts.
    pub fn failure(&self, error: &promptfile::Error) -> Failure {
        match error.diagnostics() {
            [] => Failure::Message(error.to_string()),
            all => self.placed(Diagnostics { shown: all.to_vec(), ..Default::default() }).into(),
        }
    }
}

fn placed(folder: &Path, mut problems: Diagnostics) -> Diagnostics {
    for problem in &mut problems.shown {
        problem.path = shown(&folder.join(&problem.path));
    }
    problems
}

/// A file or folder in a package.
#[derive(Clone)]
pub struct Location {
    pub package: Rc<Package>,
    /// From the package's root.
    pub path: String,
    /// The folder that the id starts from, likewise.
    pub base: String,
}

impl Location {
    /// `fallback` is the base for a file outside the build helper's folders.
    pub fn new(package: Rc<Package>, path: String, fallback: &str) -> Self {
        Location { base: package.base_of(&path).unwrap_or(fallback).to_owned(), package, path }
    }

    pub fn absolute(&self) -> PathBuf {
        self.package.project.root.join(&self.path)
    }

    /// The path from the current folder.
    pub fn shown(&self) -> String {
        shown(&self.absolute())
    }

    pub fn parse(&self) -> Parsed {
        let parsed = self.package.project.parse(&self.path, &self.base);
        Parsed { diagnostics: self.package.placed(parsed.diagnostics), ..parsed }
    }
}

/// Loads each package once.
pub struct Packages {
    /// The folder of the package that the command runs in.
    home: PathBuf,
    loaded: HashMap<PathBuf, Result<Rc<Package>, Diagnostics>>,
    owners: HashMap<PathBuf, Result<Rc<Package>, Diagnostics>>,
}

impl Packages {
    pub fn new() -> Self {
        let home = enclosing(&HERE).unwrap_or(&HERE).to_owned();
        Packages { home, loaded: HashMap::new(), owners: HashMap::new() }
    }

    fn load(&mut self, folder: &Path) -> Result<Rc<Package>, Diagnostics> {
        let entry = self.loaded.entry(folder.to_owned());
        entry.or_insert_with(|| Package::load(folder).map(Rc::new)).clone()
    }

    /// The package that the command runs in.
    pub fn current(&mut self) -> Result<Rc<Package>, Diagnostics> {
        self.load(&self.home.clone())
    }

    /// The package of the files in `folder`.
    pub fn owner(&mut self, folder: &Path) -> Result<Rc<Package>, Diagnostics> {
        if let Some(known) = self.owners.get(folder) {
            return known.clone();
        }
        let owner = match enclosing(folder) {
            Some(other) if !self.home.starts_with(other) => self.load(other),
            // A workspace's shared prompts are read with the settings of the member that we are in.
            above => self.current().and_then(|current| match above {
                Some(above) if current.below_root(folder).is_none() => self.load(above),
                _ => Ok(current),
            }),
        };
        self.owners.insert(folder.to_owned(), owner.clone());
        owner
    }

    /// The file or folder that an argument names. A name without an extension is searched for.
    pub fn locate(&mut self, argument: &Path) -> Result<Location, Diagnostics> {
        let absolute = match argument.strip_prefix("@") {
            Ok(rooted) => resolved(&self.current()?.project.root.join(rooted)),
            Err(_) => resolved(&HERE.join(argument)),
        };
        let folder = absolute.ancestors().find(|folder| folder.is_dir()).unwrap_or(&absolute);
        let package = self.owner(folder)?;
        let root = &package.project.root;
        let path = match package.below_root(&absolute) {
            Some(path) if absolute.exists() => path,
            Some(path) => {
                package.project.locate(&path, root).map_err(|problem| package.placed(*problem))?
            }
            None if absolute == package.folder => String::new(),
            None => {
                let (path, root) = (argument.to_string_lossy(), shown(root));
                let message = format!("`{path}` leads outside the project root, `{root}`");
                let help = format!(
                    "run the command in a folder that holds it, or set `root` in {CONFIG_FILE}"
                );
                return Err(Diagnostic::new(Code::Traversal, &path, message, help).into());
            }
        };
        Ok(Location::new(package, path, ""))
    }

    /// The folders that hold all that the prompts at `arguments` depend on.
    pub fn folders_behind(mut self, arguments: &[PathBuf]) -> Vec<PathBuf> {
        drop(self.current());
        arguments.iter().for_each(|argument| drop(self.locate(argument)));
        let roots = self.loaded.values().flatten().map(|package| package.project.root.clone());
        let mut folders: Vec<_> = roots.chain(self.loaded.keys().cloned()).collect();
        folders.sort_unstable();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        folders
    }
}

fn enclosing(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| is_crate(folder) || folder.join(CONFIG_FILE).is_file())
}

pub(super) fn is_crate(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// `path` with the links among its folders resolved. A file keeps its name, which picks its format.
fn resolved(path: &Path) -> PathBuf {
    let real = path.ancestors().filter(|folder| folder.is_dir()).find_map(|folder| {
        let rest = path.strip_prefix(folder).ok()?;
        Some(folder.canonicalize().ok()?.components().chain(rest.components()).collect())
    });
    real.unwrap_or_else(|| path.to_owned())
}
