//! Taking out all that is stored about one Account, from one snapshot.

use serde_json::{Map, Value};
use tactica_training::{AccountId, StoreError};

use crate::{Database, connection::Access, tables::TABLES};

impl Database {
    /// Every row about the Account, as the text of a JSON object with an array for each table;
    /// `None` if there is no such Account. Password and token hashes are left out, and so is what
    /// a pending Attempt hides.
    pub fn export_account(&self, account: AccountId) -> Result<Option<String>, StoreError> {
        let mut export: Map<String, Value> = self.run(Access::Snapshot, move |conn| {
            let exports = TABLES
                .iter()
                .filter_map(|table| Some((table.name, table.export?)));
            exports
                .map(|(name, export)| Ok((name.to_owned(), export(conn, account.get())?)))
                .collect()
        })?;
        let attempts = export
            .get_mut("attempts")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten();
        for pending in attempts
            .filter(|attempt| attempt["ending"].is_null())
            .filter_map(Value::as_object_mut)
        {
            pending.retain(|column, _| {
                !["line", "difficulty", "deviation", "themes"].contains(&column.as_str())
            });
        }
        let exists = export
            .get("accounts")
            .and_then(|rows| rows.get(0))
            .is_some();
        Ok(exists.then(|| format!("{:#}", Value::from(export))))
    }
}
