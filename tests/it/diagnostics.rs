//! The wording of every diagnostic, through every way in. `TRYBUILD=overwrite` renews the snapshots.

use std::path::Path;
use std::{env, fs};

use prompt_build::Builder;
use promptfile::Code;

use crate::scratch::CHECKOUT;

#[test]
fn through_the_macros() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn through_the_build_helper() {
    let builders = [
        Builder::new().folder("tests/ui/bad").folder("tests/ui/warned"),
        Builder::new().folder("no/such/folder"),
        Builder::new().folder(".."),
    ];
    let diagnostics =
        builders.iter().flat_map(|builder| builder.generate(Path::new(CHECKOUT), None).diagnostics);
    let text: String = diagnostics.map(|diagnostics| format!("{diagnostics}\n\n")).collect();
    let snapshot = Path::new(CHECKOUT).join("tests/ui/build_helper.txt");
    if env::var_os("TRYBUILD").is_some_and(|mode| mode == "overwrite") {
        fs::write(&snapshot, &text).unwrap();
    }
    assert_eq!(text, fs::read_to_string(snapshot).unwrap());
}

#[test]
fn every_code_has_a_snapshot_and_is_in_the_manual() {
    let files = fs::read_dir(Path::new(CHECKOUT).join("tests/ui"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let snapshots: String =
        files.filter(|path| path.is_file()).map(|path| fs::read_to_string(path).unwrap()).collect();
    let manual = fs::read_to_string(Path::new(CHECKOUT).join("docs/diagnostics.md")).unwrap();
    for code in Code::ALL.iter().map(|code| code.as_str()) {
        assert!(snapshots.contains(&format!("[{code}]")), "no snapshot has {code}");
        assert!(manual.contains(&format!("| `{code}` |")), "the manual lacks {code}");
    }
}
