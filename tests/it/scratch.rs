//! Crates that tests write and build as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

/// A package outside the workspace. All of them share one target folder, so dependencies build once.
pub struct Scratch {
    pub dir: PathBuf,
}

/// What a command did.
pub struct Outcome {
    pub succeeded: bool,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    #[track_caller]
    pub fn success(self) -> String {
        assert!(self.succeeded, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn failure(self) -> String {
        assert!(!self.succeeded, "expected a failure, got:\n{}\n{}", self.stdout, self.stderr);
        self.stderr
    }
}

impl Scratch {
    /// An empty folder with the workspace's lock file.
    pub fn empty(name: &str) -> Scratch {
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates").join(name);
        if dir.exists() {
            fs::remove_dir_all(&dir).unwrap();
        }
        let scratch = Scratch { dir };
        scratch.write("Cargo.lock", fs::read(Path::new(CHECKOUT).join("Cargo.lock")).unwrap());
        scratch
    }

    /// `manifest` follows `[dependencies]`, with `CHECKOUT` for this repository's folder.
    pub fn new(name: &str, manifest: &str) -> Scratch {
        let scratch = Scratch::empty(name);
        scratch.manifest("", name, &format!("{manifest}\n[workspace]\n"));
        scratch
    }

    /// Writes the `Cargo.toml` of a package in `folder`.
    pub fn manifest(&self, folder: &str, name: &str, rest: &str) {
        let rest = rest.replace("CHECKOUT", &CHECKOUT.replace('\\', "/"));
        let manifest = format!(
            "[package]\nname = \"{name}\"\nversion = \"0.0.0\"\nedition = \"2024\"\n\n[dependencies]\n{rest}"
        );
        self.write(Path::new(folder).join("Cargo.toml"), manifest);
    }

    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn target() -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("target")
    }

    pub fn cargo(&self, arguments: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.dir)
            .env("CARGO_TARGET_DIR", Scratch::target());
        let output = command
            .env("CARGO_TERM_COLOR", "never")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_INCREMENTAL", "0")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            succeeded: output.status.success(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}
