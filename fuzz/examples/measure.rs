//! Prints the processor time and peak memory of each hostile input, at sizes up to the limit.
//!
//! Each runs in a process of its own with 1 GiB of address space. Arguments choose inputs by part
//! of their name. With `HELPER` set, the build helper takes the place of the interpreter. It needs Linux.

#[expect(dead_code, reason = "only the tests read `expected`")]
#[path = "../../tests/it/limits/hostile.rs"]
mod hostile;

use std::process::Command;
use std::{env, fs, thread};

use promptfile_fuzz::exercise;

const LARGEST: usize = (8 << 20) - 1000;
/// The largest file often passes a limit early, so one of the smaller may take longest.
const SIZES: [usize; 3] = [LARGEST / 10, LARGEST / 3, LARGEST];

fn main() {
    if let Ok(job) = env::var("HOSTILE_JOB") {
        let (index, bytes) = job.split_once(' ').unwrap();
        let (index, bytes) = (index.parse().unwrap(), bytes.parse().unwrap());
        // A spawned thread has the 2 MiB of stack that tests have.
        return thread::spawn(move || measure(index, bytes)).join().unwrap();
    }
    let wanted: Vec<_> = env::args().skip(1).collect();
    for (index, input) in hostile::all().iter().enumerate() {
        if wanted.is_empty() || wanted.iter().any(|part| input.name.contains(part)) {
            let cells = SIZES.map(|bytes| in_child(index, bytes));
            println!("{:<38} | {}", input.name, cells.join(" | "));
        }
    }
}

fn in_child(index: usize, bytes: usize) -> String {
    let output = Command::new("sh")
        .args(["-c", "ulimit -v 1048576; ulimit -t 5; exec \"$0\""])
        .arg(env::current_exe().unwrap())
        .env("HOSTILE_JOB", format!("{index} {bytes}"))
        .output()
        .unwrap();
    match output.status.success() {
        true => String::from_utf8_lossy(&output.stdout).into_owned(),
        false => format!("FAILED, {}", output.status),
    }
}

fn build(input: &hostile::Hostile, bytes: usize) -> String {
    let (folder, files) = (tempfile::tempdir().unwrap(), input.files(bytes));
    files.iter().for_each(|(path, text)| fs::write(folder.path().join(path), text).unwrap());
    let builder = prompt_build::Builder::new().folder(".").include(files[0].0);
    let generated = builder.generate(folder.path(), None);
    let report = generated.diagnostics.iter().map(ToString::to_string).collect();
    if generated.has_errors() { report } else { "ok".to_owned() }
}

fn measure(index: usize, bytes: usize) {
    let input = &hostile::all()[index];
    let outcome = if env::var_os("HELPER").is_some() {
        build(input, bytes)
    } else {
        input.outcome(bytes, false)
    };
    let first_number = |text: &str| text.split_whitespace().next().unwrap().parse::<f64>().unwrap();
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let ticks = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    let seconds = ticks.map(first_number).sum::<f64>() / 100.0;
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let mebibytes = first_number(status.split_once("VmHWM:").unwrap().1) / 1024.0;
    let verdict = match outcome.as_str() {
        "ok" => "ok",
        error if error.contains("limit of") || error.contains("[limit]") => "limit",
        _ => "error",
    };
    print!("{seconds:5.2} s {mebibytes:4.0} MiB {verdict:<5}");
}
