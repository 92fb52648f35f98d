//! A scratch project, and the command run inside it.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use snapbox::IntoData;
use tempfile::TempDir;

pub const GREET: (&str, &str) = ("prompts/greet.md", "Hello, {{name}}!{{extra?}}\n");
pub const ANSWER: (&str, &str) = (
    "prompts/support/answer.prompt.md",
    "---\ndescription: Answers a customer\nmodel: openai/gpt-5\ninput:\n  customer.name: string\n  \
     orders: array\n  tone:\n    enum: [brief, full]\n    description: How much to say\n---\n\
     Answer {{customer.name}} ({{tone}}) about {{orders}}.\n",
);
pub const REPLY: (&str, &str) = (
    "prompts/reply.prompt",
    "---\nschema framework.prompt/v2\nid mail.reply\ntag [\"mail\", \"short\"]\nvar tone = \"warm\"\n---\n\
     Reply in a {tone} voice.\n",
);
pub const REVIEW: (&str, &str) = (
    "prompts/review@v1.prompt",
    "---\nprovider: anthropic\nmodel: claude-haiku-4-5\nmaxTokens: 500\n---\n\
     <system>You review code.</system>\n<user>\n{% for file in files %}- {{ file.path }}\n{% endfor %}</user>\n",
);
pub const PACKAGE: (&str, &str) = ("Cargo.toml", "[package]\nname = \"app\"\n");

pub struct Sandbox {
    top: TempDir,
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox { top: tempfile::tempdir().unwrap() };
        fs::create_dir(sandbox.path("")).unwrap();
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    /// A package with a prompt in each of four formats.
    pub fn package() -> Self {
        Sandbox::with(&[PACKAGE, GREET, ANSWER, REPLY, REVIEW])
    }

    /// The project is one level down, so that `..` is scratch space too.
    pub fn path(&self, path: &str) -> PathBuf {
        self.top.path().join("project").join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The command with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_promptfile"));
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        for name in ["CLICOLOR_FORCE", "NO_COLOR", "GITHUB_WORKSPACE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Run {
        Run::of(self.command(arguments).current_dir(self.path(folder)))
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).and_then(|()| file.rewind()).unwrap();
        Run::of(self.command(arguments).stdin(file))
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: status.code().unwrap(), stdout, stderr }
    }

    /// Standard output, after a success.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Compares the status and both streams with a snapshot.
    #[track_caller]
    pub fn is(self, snapshot: impl IntoData) {
        let mut text = format!("status {}\n", self.status);
        for (name, stream) in [("stdout", self.stdout), ("stderr", self.stderr)] {
            if !stream.is_empty() {
                text.push_str(&format!("-- {name}\n{}\n", stream.trim_end()));
            }
        }
        snapbox::assert_data_eq!(text.trim_end(), snapshot.raw());
    }
}
