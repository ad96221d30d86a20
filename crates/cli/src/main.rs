//! The open backend for chess-puzzle training.

mod catalogue;
mod coach;
mod database;
mod fetch;
mod help;
mod labels;
mod load;
mod mates;
mod mining;
mod placement;
mod service;
mod sets;
mod source;

use std::io::{self, Write};
use std::process::ExitCode;
#[cfg(unix)]
use std::sync::{Arc, atomic::AtomicBool};

use clap::{CommandFactory, FromArgMatches, Parser};

/// The open backend for chess-puzzle training.
#[derive(Debug, Parser)]
#[command(name = "tactica", version)]
enum Command {
    #[command(flatten)]
    Service(service::Command),
    /// Import a study into a Set, export a Set, or print its members' results
    #[command(subcommand)]
    Set(sets::Command),
    #[command(flatten)]
    Load(load::Command),
    #[command(flatten)]
    Catalogue(catalogue::Command),
    #[command(flatten)]
    Database(database::Command),
    #[command(flatten)]
    Mining(mining::Command),
    #[command(flatten)]
    Labels(labels::Command),
    #[command(flatten)]
    Coach(coach::Command),
    #[command(flatten)]
    Mates(mates::Command),
    #[command(flatten)]
    Placement(placement::Command),
    /// Print a script with which a shell completes these commands
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    // With any handler, a write past the file size limit is an error instead of a sudden death.
    #[cfg(unix)]
    drop(signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        Arc::new(AtomicBool::new(false)),
    ));

    let typed = help::with_examples(Command::command()).get_matches();
    let result = match Command::from_arg_matches(&typed).unwrap_or_else(|error| error.exit()) {
        Command::Service(command) => command.run(),
        Command::Set(command) => command.run(),
        Command::Load(command) => command.run(),
        Command::Catalogue(command) => command.run(),
        Command::Database(command) => command.run(),
        Command::Mining(command) => command.run(),
        Command::Labels(command) => command.run(),
        Command::Coach(command) => command.run(),
        Command::Mates(command) => command.run(),
        Command::Placement(command) => command.run(),
        Command::Completions { shell } => help::completions(shell, Command::command()),
    };
    result.unwrap_or_else(|error| {
        // Whoever closed the pipe, as `head` does, has all that they wanted.
        let closed = |cause: &io::Error| cause.kind() == io::ErrorKind::BrokenPipe;
        if error.downcast_ref().is_some_and(closed) {
            return ExitCode::SUCCESS;
        }
        drop(writeln!(io::stderr(), "error: {error:#}"));
        ExitCode::FAILURE
    })
}
