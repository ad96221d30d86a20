//! Copying a whole database, from one snapshot.

use std::{sync::mpsc, thread};

use diesel::prelude::*;
use tactica_training::StoreError;

use crate::{
    Database,
    connection::{Access, Conn},
    error::{DbError, DbResult},
    schema::catalogue,
    tables::{Insert, TABLES},
};

/// Why a copy failed. The target is then as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CopyError {
    /// The target has rows, in the named table.
    #[error("the target is not empty: it has rows in {0}")]
    NotEmpty(&'static str),
    /// The source could not be read.
    #[error("cannot read the source")]
    Source(#[source] StoreError),
    /// The target could not be written.
    #[error("cannot write the target")]
    Target(#[source] StoreError),
}

enum Piece {
    /// Rows of the table at this place in [`TABLES`].
    Rows(usize, Insert),
    /// Only this lets the target commit.
    End,
}

impl Database {
    /// Copies everything into an empty database of either kind, from one snapshot and in one
    /// transaction. This one may be in use meanwhile. Returns each table's name and row count.
    pub fn copy_to(&self, target: &Self) -> Result<Vec<(&'static str, u64)>, CopyError> {
        let (pieces, received) = mpsc::sync_channel(4);
        let read = move |conn: &mut Conn<'_>| {
            let mut target_left = false;
            let result = TABLES.iter().enumerate().try_for_each(|(place, table)| {
                (table.read)(conn, &mut |insert| {
                    target_left = pieces.send(Piece::Rows(place, insert)).is_err();
                    if target_left {
                        Err(cut_short())
                    } else {
                        Ok(())
                    }
                })
            });
            if target_left {
                Ok(())
            } else {
                result.map(|()| drop(pieces.send(Piece::End)))
            }
        };
        thread::scope(|scope| {
            let reader = scope.spawn(|| self.run(Access::Snapshot, read));
            let written = target.run(Access::LongWrite, move |conn| fill(conn, &received));
            reader
                .join()
                .unwrap_or_else(|_| Err(cut_short()))
                .map_err(|error| CopyError::Source(error.into()))?;
            written.map_err(|error| CopyError::Target(error.into()))?
        })
    }
}

fn cut_short() -> DbError {
    DbError::Other("the copy was cut short".into())
}

fn fill(
    conn: &mut Conn<'_>,
    pieces: &mpsc::Receiver<Piece>,
) -> DbResult<Result<Vec<(&'static str, u64)>, CopyError>> {
    // A new database has the counters' row, and nothing else.
    for table in TABLES.iter().filter(|table| table.name != "catalogue") {
        if (table.has_rows)(conn)? {
            return Ok(Err(CopyError::NotEmpty(table.name)));
        }
    }
    sql!(conn, |c| diesel::delete(catalogue::table).execute(c))?;
    let mut counts: Vec<_> = TABLES.iter().map(|table| (table.name, 0)).collect();
    loop {
        match pieces.recv().map_err(|_| cut_short())? {
            Piece::Rows(place, insert) => counts[place].1 += insert(conn)? as u64,
            Piece::End => return Ok(Ok(counts)),
        }
    }
}
