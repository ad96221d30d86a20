//! The snippets of the README and of `docs/clients.md`, with the Python client of `docs/examples`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::harness::*;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Runs the page's shell snippets that hold one of the `words`, in one shell, against the server.
fn run_snippets(page: &str, words: &[&str], server: &Server, typed: &str) -> String {
    let text = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let blocks = text
        .split("```sh\n")
        .skip(1)
        .filter_map(|it| it.split("```").next());
    let script = String::from_iter(blocks.filter(|it| words.iter().any(|word| it.contains(word))));
    let script = script.replace("127.0.0.1:7717", server.address());
    let scratch = tempfile::tempdir().unwrap();
    run_with_input(shell(&script).env("TMPDIR", scratch.path()), typed)
        .exits(0)
        .stdout
}

fn shell(script: &str) -> Command {
    let python = r#"python3() { command "${TACTICA_PYTHON:-python3}" "$@"; }"#;
    let mut bash = Command::new("bash");
    bash.args(["-eo", "pipefail", "-c", &format!("{python}\n{script}")]);
    bash.current_dir(ROOT).env("no_proxy", "*");
    bash
}

#[test]
fn the_curl_snippets_play_a_puzzle() {
    if run(&mut shell("hash curl jq")).code != Some(0) {
        return tactica_testkit::missing("curl and jq", "apt-get install curl jq");
    }
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let server = Server::spawn(&mut Server::command(&db));
    let played = run_snippets("README.md", &["curl"], &server, "");
    let played: serde_json::Value = serde_json::from_str(&played).unwrap();
    assert!(played["outcome"]["rating"]["value"].is_number(), "{played}");

    let printed = run_snippets("docs/clients.md", &["call "], &server, "");
    let [theme, reason, next] = Vec::from_iter(printed.lines())[..] else {
        panic!("{printed}");
    };
    assert!(
        theme != "null" && reason == "NO_SESSION" && next.contains("legalMoves"),
        "{printed}"
    );
}

#[test]
fn the_example_signs_up_and_plays() {
    if run(&mut shell("python3 -c 'import grpc_tools'")).code != Some(0) {
        return tactica_testkit::missing(
            "Python",
            "`cargo xtask test` makes one with grpcio-tools; or name yours in TACTICA_PYTHON",
        );
    }
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let server = Server::with_puzzles(&db, &[Row::new("one", 1500, "")]);
    let play = |typed| run_snippets("docs/clients.md", &["play.py"], &server, typed);
    let solved = play("a1b2\na1a2\na2a3\na3a4\n");
    assert!(
        solved.contains("not legal") && solved.contains("Solved. Puzzle rating: 1675 (+175)"),
        "{solved}"
    );
    let failed = play("e1d1\n");
    assert!(
        failed.contains("Wrong: Ra2 was right. Puzzle rating: 1325 (-175)"),
        "{failed}"
    );
}
