//! Commands that prove mates and build xiangqi collections.

mod answer;
mod book;
mod check;
mod files;
mod position;
mod solve;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Prove a forced mate in a chess or xiangqi position, or check a proof
    Mate(solve::Solve),
    /// Import, compose, check and load collections of xiangqi mates
    #[command(subcommand)]
    Book(book::Command),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Mate(solve) => solve.run(),
            Self::Book(command) => command.run(),
        }
    }
}

fn exit_code(success: bool) -> ExitCode {
    if success {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
