//! `--help` and `tactica completions`.

use std::process::Command;

use crate::harness::*;

fn check_help(words: &[&str]) -> usize {
    let help = run(tactica().args(words).arg("--help")).exits(0).stdout;
    let (_, examples) = help.split_once("Examples:\n").unwrap();
    let own = format!("  tactica {}", words.join(" "));
    assert!(examples.starts_with(&own), "{help}");
    let listed = help.split_once("Commands:\n").map_or("", |it| it.1);
    let names =
        (listed.lines().map_while(|it| it.split_whitespace().next())).filter(|it| *it != "help");
    1 + names
        .map(|name| check_help(&[words, &[name]].concat()))
        .sum::<usize>()
}

#[test]
fn every_command_has_an_example() {
    assert!(check_help(&[]) > 30);
}

#[test]
fn bash_completes_a_flag() {
    let script = run(tactica().args(["completions", "bash"])).exits(0).stdout;
    let typing = "COMP_WORDS=(tactica load --li) COMP_CWORD=2; _tactica tactica --li load";
    let session = format!("{script}\n{typing}; echo $COMPREPLY");
    assert_eq!(
        run_with_input(&mut Command::new("bash"), session).stdout,
        "--lichess\n"
    );
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        let script = run(tactica().args(["completions", shell])).exits(0).stdout;
        assert!(script.contains("lichess"), "{shell}");
    }
}
