//! The rules of Accounts, through the crate's public items.

mod host;
mod names;
mod sessions;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tactica_accounts::testing::{MemoryStore, conformance};
use tactica_accounts::{AccountId, Accounts, Error};

fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

#[test]
fn the_memory_store_conforms() {
    conformance(&MemoryStore::default());
}

#[test]
fn a_password_for_no_account_is_refused_as_such() {
    let accounts = Accounts::new(Arc::new(MemoryStore::default()));
    let refusal = accounts.set_password(AccountId::new(7), &"correct horse".parse().unwrap());
    assert!(matches!(refusal, Err(Error::UnknownAccount)), "{refusal:?}");
}
