//! `tactica mate` with `--any`, `--proof` and `--check`.

use serde_json::{Value, json};

use crate::harness::{Output, run, run_with_input, tactica};

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - -";
const LADDER: &str = "8/8/8/3k4/8/8/8/RR2K3 w - -";
/// No series of checks mates here.
const TWO_CHARIOTS: &str = "3aka3/9/9/9/9/9/9/9/9/R2K4R w";
/// Mate in one, by the capture en passant alone.
const EN_PASSANT: &str = "6nr/5K1k/7p/5Pp1/8/8/8/8 w - g6";

fn mate(args: &[&str]) -> Output {
    run(tactica().arg("mate").args(args))
}

fn proved(fen: &str) -> Value {
    let args = [fen, "--any", "--proof", "--json", "--nodes", "200000"];
    mate(&args).exits(0).json()
}

fn check(answers: impl ToString, args: &[&str]) -> Output {
    let command = ["mate", "--check", "-"];
    run_with_input(tactica().args(command).args(args), answers.to_string())
}

#[test]
fn any_reaches_a_mate_where_the_exact_search_points_to_it() {
    let exact = mate(&[LADDER, "--nodes", "200000"]).exits(0);
    assert!(
        exact
            .says("--any may succeed")
            .stdout
            .starts_with("unknown")
    );

    let answer = proved(LADDER);
    assert_eq!(
        (&answer["result"], &answer["shortest"]),
        (&json!("mate"), &json!(false))
    );
    assert_eq!(answer["keys"], json!([answer["proof"][LADDER]]));
    assert_eq!(answer["line"][0], answer["keys"][0]);
    assert_eq!(proved(LADDER), answer);

    let text = mate(&[MORPHY, "--any"]).exits(0);
    assert!(
        text.stdout.starts_with("mate in 3 plies: a1a6 "),
        "{}",
        text.stdout
    );
    assert!(text.stdout.contains("; none is shorter (") && text.stderr.is_empty());
    let none = mate(&[MORPHY, "--any", "--checks-only", "--json"])
        .exits(0)
        .json();
    assert_eq!(none["result"], "none");
}

#[test]
fn every_proof_of_either_search_passes_the_check() {
    let file = [
        MORPHY,
        LADDER,
        TWO_CHARIOTS,
        EN_PASSANT,
        "8/8/8/3k4/8/8/8/4K3 w - -",
    ]
    .join("\n");
    for (flags, mates) in [(&["--any"][..], 4), (&[], 3)] {
        let args = [
            "mate", "--file", "-", "--proof", "--json", "--nodes", "200000",
        ];
        let answers = run_with_input(tactica().args(args).args(flags), file.clone()).exits(0);
        let claims = answers
            .json_lines()
            .into_iter()
            .filter(|it| it["result"] == "mate");
        let expected: Vec<_> = claims
            .map(|it| json!({"row": it["row"], "sound": true, "plies": it["plies"], "problem": null}))
            .collect();
        assert_eq!(expected.len(), mates);
        assert_eq!(
            check(&answers.stdout, &["--json"]).exits(0).json_lines(),
            expected
        );
    }
}

#[test]
fn a_proof_names_an_en_passant_square_only_if_the_capture_is_legal() {
    let answer = mate(&[
        "7k/p4K2/8/1P4p1/8/8/6N1/1B6 w - -",
        "--any",
        "--proof",
        "--json",
        "--nodes",
        "200000",
    ]);
    let answer = answer.exits(0).json();
    let positions = answer["proof"].as_object().unwrap().keys();
    let squares: Vec<_> = positions
        .map(|fen| fen.split(' ').nth(3).unwrap())
        .collect();
    assert!(
        squares.contains(&"a6") && squares.iter().all(|&at| at == "a6" || at == "-"),
        "{answer}"
    );
    check(answer, &[]).exits(0);
}

#[test]
fn a_spoiled_proof_is_caught() {
    let sound = proved(LADDER);
    let deep = sound["proof"]
        .as_object()
        .unwrap()
        .keys()
        .find(|&fen| fen != LADDER)
        .unwrap();
    let spoiled = |spoil: &dyn Fn(&mut Value), problem: &str| {
        let mut answer = sound.clone();
        spoil(&mut answer);
        let output = check(format!("{sound}\n{answer}"), &[])
            .exits(1)
            .says("1 of 2 are not proved");
        let rows: Vec<_> = output.stdout.lines().collect();
        assert!(rows[0].starts_with("1: proved: mate in "), "{rows:?}");
        assert!(
            rows[1].starts_with("2: not proved: ") && rows[1].contains(problem),
            "{rows:?}"
        );
    };
    let remove = |object: &mut Value, key: &str| drop(object.as_object_mut().unwrap().remove(key));
    spoiled(
        &|it| remove(&mut it["proof"], deep),
        &format!("no move for {deep}"),
    );
    spoiled(&|it| remove(it, "proof"), "solve with --proof");
    spoiled(
        &|it| it["proof"][deep] = json!("a1h8"),
        "\"a1h8\" is not legal in",
    );
    spoiled(
        &|it| it["plies"] = json!(it["plies"].as_u64().unwrap() - 2),
        "lasts longer than",
    );
    spoiled(&|it| it["plies"] = json!(201), "from 1 to 199");
    spoiled(&|it| it["line"][1] = json!("d5d1"), "in `line`");
    spoiled(&|it| it["fen"] = json!("8/8 w"), "not a FEN");
    spoiled(&|it| *it = json!([1]), "not an answer");
}

#[test]
fn stalemate_a_circle_and_a_quiet_move_among_checks_are_no_proof() {
    let stalemate = "7k/5K2/8/6P1/8/8/8/8 w - -";
    let circle = json!({
        "7k/5K2/8/8/8/8/8/N7 w - -": "a1b3",
        "8/5K1k/8/8/8/1N6/8/8 w - -": "b3a1",
    });
    for (answer, flags, problem) in [
        (
            json!({"fen": stalemate, "plies": 1, "proof": {stalemate: "g5g6"}}),
            &[][..],
            "g5g6 is stalemate",
        ),
        (
            json!({"fen": "7k/5K2/8/8/8/8/8/N7 w - -", "plies": 199, "proof": circle}),
            &[],
            "not proved",
        ),
        (proved(MORPHY), &["--checks-only"], "a1a6 is no check"),
    ] {
        let output = check(answer, flags).exits(1);
        assert!(output.stdout.contains(problem), "{}", output.stdout);
    }
    check("", &[]).exits(1).says("holds no mate to check");
}

/// `/proc` gives a running process's threads and its peak memory.
#[cfg(target_os = "linux")]
#[test]
fn one_position_takes_every_job_within_its_memory() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
    let peaks = |flags: &[&str]| {
        let mut command = tactica();
        command
            .args(["mate", start, "--seconds", "2", "--jobs", "3"])
            .args(flags);
        let quiet = std::process::Stdio::null;
        let mut child = command.stdout(quiet()).stderr(quiet()).spawn().unwrap();
        let mut peaks = [0, 0];
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            for (peak, name) in peaks.iter_mut().zip(["Threads:", "RssAnon:"]) {
                let value = status
                    .split_once(name)
                    .and_then(|it| it.1.split_whitespace().next());
                *peak = value.map_or(0, |it| it.parse::<u64>().unwrap()).max(*peak);
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        peaks
    };
    let [alone, least_kb] = peaks(&["--any", "--memory", "1", "--nodes", "99999999"]);
    let [threads, kb] = peaks(&["--any", "--memory", "6"]);
    assert!(threads >= alone + 2, "{threads} against {alone}");
    assert!(kb <= least_kb + 6 * 1024, "{kb} kB against {least_kb} kB");
    assert!(peaks(&[])[0] >= alone + 2);
}
