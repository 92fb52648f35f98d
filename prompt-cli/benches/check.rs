//! Times `promptfile check`, from start to exit, on projects of 2 KB prompts in all five formats.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const PROMPT_BYTES: usize = 2048;
const RUNS: usize = 9;

/// The extension and text of prompt number `index`.
fn prompt(index: usize) -> (&'static str, String) {
    let (extension, head, variable, tail) = match index % 5 {
        0 => ("md", String::new(), "{{topic}}", "{{notes?}}\n"),
        1 => (
            "prompt.md",
            "---\nmodel: openai/gpt-5\ninput:\n  customer.name: string\n  orders: array\n---\n"
                .into(),
            "{{customer.name}}",
            "{{orders}}\n",
        ),
        2 => (
            "prompt",
            format!("---\nschema framework.prompt/v2\nid job_{index}\nvar tone = \"warm\"\n---\n"),
            "{tone}",
            "",
        ),
        3 => (
            "prompt",
            "---\nprovider: openai\nmodel: gpt-5\ntemperature: 0.2\n---\n<system>\n".into(),
            "{{ topic | upcase }}",
            "</system>\n<user>{{ question }}</user>\n",
        ),
        _ => (
            "liquid",
            String::new(),
            "{% if brief %}{{ topic }}{% endif %}",
            "{% for file in files %}\n- {{ file.path }}\n{% endfor %}\n",
        ),
    };
    let mut text = head;
    for step in 1.. {
        if text.len() + tail.len() >= PROMPT_BYTES {
            break;
        }
        text.push_str(&format!(
            "Step {step} of job {index}: read the request about {variable} with care, list what it \
             leaves open, and answer in plain words. Quote the source of each figure that you give.\n\n"
        ));
    }
    (extension, text + tail)
}

fn check(project: &Path, count: usize) -> Duration {
    let start = Instant::now();
    let output =
        Command::new(env!("CARGO_BIN_EXE_promptfile")).arg("check").current_dir(project).output();
    let (elapsed, output) = (start.elapsed(), output.unwrap());
    let expected = format!("checked {count} prompts: 0 errors, 0 warnings\n");
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    elapsed
}

fn main() {
    for count in [1_000, 10_000] {
        let project = tempfile::tempdir().unwrap();
        fs::write(project.path().join("Cargo.toml"), "").unwrap();
        for index in 0..count {
            let folder = project.path().join(format!("prompts/team{}", index / 50));
            let (extension, text) = prompt(index);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(format!("job{index}.{extension}")), text).unwrap();
        }
        let mut times = [(); RUNS].map(|()| check(project.path(), count));
        times.sort_unstable();
        let [fastest, median, slowest] = [0, RUNS / 2, RUNS - 1].map(|run| times[run].as_millis());
        println!("{count:>6} prompts: {median} ms (median of {RUNS}; {fastest} to {slowest} ms)");
    }
}
