//! The `build.rs` helper.

mod cargo;
mod sidecars;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use prompt_syntax::{Code, Diagnostic, Diagnostics, Project};
pub use sidecars::{MARKER, Sidecar, sidecars};

/// Generates a struct for each prompt at any depth below `folder`, which is relative to the package.
///
/// Problems are reported through Cargo, which then fails the build.
pub fn compile(folder: impl AsRef<Path>) {
    Builder::new().folder(folder).compile();
}

/// [`compile`] for several folders, or for some of their files.
///
/// ```no_run
/// prompt_build::Builder::new().folder("prompts").folder("@/shared").exclude("**/drafts").compile();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    folders: Vec<PathBuf>,
    /// Each glob, and whether it includes.
    globs: Vec<(String, bool)>,
}

/// What [`Builder::generate`] makes.
#[derive(Debug, Default)]
pub struct Generated {
    /// The Rust files. There are none if there are errors.
    pub sidecars: Vec<Sidecar>,
    /// The errors and warnings, a set for each file that has any.
    pub diagnostics: Vec<Diagnostics>,
    /// The files and folders whose change calls for generating again.
    pub dependencies: BTreeSet<PathBuf>,
}

impl Generated {
    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostics::has_errors)
    }
}

impl Builder {
    /// A builder without folders.
    pub fn new() -> Self {
        Builder::default()
    }

    /// Adds a folder, relative to the package or, after `@/`, to the project root. The contents of
    /// all folders share one tree of modules.
    pub fn folder(mut self, folder: impl AsRef<Path>) -> Self {
        self.folders.push(folder.as_ref().to_owned());
        self
    }

    /// Takes only the files that match this glob or another included one. It is relative to the project root.
    pub fn include(mut self, glob: &str) -> Self {
        self.globs.push((glob.to_owned(), true));
        self
    }

    /// Leaves out the files and folders that match this glob. It is relative to the project root.
    pub fn exclude(mut self, glob: &str) -> Self {
        self.globs.push((glob.to_owned(), false));
        self
    }

    /// Writes the structs into `OUT_DIR` for `include_prompts!`, and reports problems through Cargo.
    pub fn compile(self) {
        let (Some(package), Some(out)) =
            (env::var_os("CARGO_MANIFEST_DIR"), env::var_os("OUT_DIR"))
        else {
            return cargo::error("prompt_build::compile works only in a build script");
        };
        let generated = self.generate(Path::new(&package), None);
        cargo::report(&generated, Path::new(&package));
        let out = Path::new(&out).join("promptfile");
        if let Err(error) = generated
            .sidecars
            .iter()
            .try_for_each(|sidecar| write_if_changed(&out.join(&sidecar.path), &sidecar.code))
        {
            cargo::error(&format!("can't write to {}: {error}", out.display()));
        }
    }

    /// Generates the code for the package in the folder `package`, without writing it.
    ///
    /// With the dependency's `crate_name`, the files stand alone as a module. Without, they are for `include_prompts!`.
    pub fn generate(&self, package: &Path, crate_name: Option<&str>) -> Generated {
        let mut folders = BTreeSet::new();
        let mut generated = match self.find(package, &mut folders) {
            Ok((project, prompts)) => sidecars(&project, &prompts, crate_name),
            Err(diagnostics) => {
                Generated { diagnostics: vec![diagnostics], ..Generated::default() }
            }
        };
        generated.dependencies.append(&mut folders);
        generated
    }

    /// The project, and the path of each prompt with the folder that it was found below.
    fn find(
        &self,
        package: &Path,
        dependencies: &mut BTreeSet<PathBuf>,
    ) -> Result<(Project, Vec<(String, String)>), Diagnostics> {
        let mut project = Project::load(package)?;
        let package = Project::rooted(package).map_err(|problem| *problem)?.root;
        dependencies.extend(project.config_file.clone());
        for (glob, include) in &self.globs {
            project.add_glob(glob, *include).map_err(|problem| *problem)?;
        }
        if self.folders.is_empty() {
            return Err(Diagnostic::new(
                Code::ReadFailed,
                "build.rs",
                "no folder of prompts was given",
                "call `.folder(\"prompts\")` on the builder",
            )
            .into());
        }
        let (mut prompts, mut seen) = (Vec::new(), BTreeSet::new());
        for written in &self.folders {
            let folder = project
                .below_root(&written.to_string_lossy(), &package)
                .map_err(|problem| *problem)?;
            dependencies.insert(project.root.join(&folder));
            let found = project.prompts_below(&folder).map_err(|problem| *problem)?;
            prompts.extend(
                found
                    .into_iter()
                    .filter(|path| seen.insert(path.clone()))
                    .map(|path| (path, folder.clone())),
            );
        }
        Ok((project, prompts))
    }
}

/// An untouched file lets rustc keep its cache.
fn write_if_changed(path: &Path, code: &str) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == code.as_bytes()) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, code)
}
