//! `tactica book`.

mod check;
mod compose;
mod import;
mod load;
mod report;

use std::process::ExitCode;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Turn the sound Red wins of xiangqi books into a collection
    Import(import::Import),
    /// Compose original problems
    Compose(compose::Compose),
    /// Prove every problem of a collection again
    Check(check::Check),
    /// Store the problems that pass the gate, for Mate Trail to serve
    Load(load::Load),
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Import(import) => import.run(),
            Self::Compose(compose) => compose.run(),
            Self::Check(check) => check.run(),
            Self::Load(load) => load.run(),
        }
    }
}
