//! The example under each command's `--help`, and shell completions.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Command;
use clap_complete::Shell;

/// Each is shown by the command that it starts with, and by that command's group.
const EXAMPLES: &[&str] = &[
    "serve",
    "serve --listen 0.0.0.0:7717 --cors-origins https://chess.example",
    "account list",
    "account export ada > ada.json",
    "account delete ada",
    "account set-password ada",
    "set import week1.pgn --owner vera --title Week1 --share",
    "set export --owner vera --title Week1 > week1.pgn",
    "set results --owner vera --title Week1 > results.csv",
    "load --lichess",
    "load --strict mine.csv https://chess.example/puzzles.csv.zst",
    "calibrate --database tactica.db",
    "export > puzzles.csv",
    "reports --verify",
    "retire 00008 0000D",
    "copy --from tactica.db --to backup.db",
    "mine --games games.pgn --out mine.csv",
    "mistakes --games games.pgn --player ada > study.pgn",
    "verify mine.csv",
    "tag mine.csv --all-themes > tagged.csv",
    "estimate tagged.csv > rated.csv",
    "review games.pgn > annotated.pgn",
    "mate '6k1/5ppp/8/8/8/8/8/R3K3 w - -'",
    "mate --file problems.epd --any --proof --json > answers.jsonl",
    "mate --check answers.jsonl",
    "book import book.pgn --out book.jsonl",
    "book compose --plies 7 --count 200 --seed 1 --out sevens.jsonl",
    "book check book.jsonl",
    "book load book.jsonl",
    "placement --days 7 --reveal",
    "completions bash > ~/.local/share/bash-completion/completions/tactica",
];

/// `tactica`, with the examples under each of its commands.
pub(crate) fn with_examples(root: Command) -> Command {
    let start = "Examples:\n  tactica serve\n  tactica load --lichess\n  tactica help mine";
    root.after_help(start).mut_subcommands(|it| add(it, ""))
}

fn add(command: Command, parent: &str) -> Command {
    let words = format!("{parent}{} ", command.get_name());
    let own = EXAMPLES
        .iter()
        .filter(|it| format!("{it} ").starts_with(&words));
    let lines = String::from_iter(own.map(|example| format!("\n  tactica {example}")));
    (command.after_help(format!("Examples:{lines}"))).mut_subcommands(|it| add(it, &words))
}

pub(crate) fn completions(shell: Shell, mut root: Command) -> anyhow::Result<ExitCode> {
    // The generator would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "tactica", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_example_parses() {
        for example in EXAMPLES {
            let line = format!("tactica {}", example.split(" > ").next().unwrap());
            let parts = line.split('\'').enumerate();
            let words = parts.flat_map(|(place, part)| match place % 2 {
                0 => part.split_whitespace().collect(),
                _ => vec![part],
            });
            let parsed = crate::Command::command().try_get_matches_from(words);
            assert!(parsed.is_ok(), "{example}: {parsed:?}");
        }
    }
}
