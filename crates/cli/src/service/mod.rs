//! Commands that run the service and manage its Accounts.

mod account;
mod database;
mod host;
mod limits;
mod logs;
mod mates;
mod sample;
mod serve;
mod signals;

use std::process::ExitCode;

pub(crate) use database::{DatabaseArgs, SchemaArgs};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Serve gRPC, gRPC-Web, JSON and the web client on one port
    Serve(Box<serve::Args>),
    /// List the Accounts, export or delete one, or set its password
    #[command(subcommand)]
    Account(account::Command),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Serve(args) => args.run()?,
            Self::Account(command) => command.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
