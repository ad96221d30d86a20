//! Accounts, a host's tokens, and what an operator relies on.

mod account_command;
mod accounts;
mod host_keys;
mod host_tokens;
mod http;
pub(crate) mod issuer;
mod jobs;
mod json;
mod limits;
mod observing;
mod probes;
mod protocols;
mod reference;
mod settings;
mod trials;

use crate::harness::{Backend, Server, TestDb};

/// A server on an empty SQLite database, for what does not depend on the kind of database.
fn serve(flags: &[&str]) -> (Server, TestDb) {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    (serve_on(&db, flags), db)
}

fn serve_on(db: &TestDb, flags: &[&str]) -> Server {
    let mut command = Server::command(db);
    // The JWKS is on loopback, whatever proxy the developer uses.
    Server::spawn(
        command
            .arg("--no-sample")
            .args(flags)
            .env("NO_PROXY", "*")
            .env("no_proxy", "*"),
    )
}
