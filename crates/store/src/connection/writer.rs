//! SQLite's one writer. It commits all waiting work together, so one `fsync` serves many calls.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
};

use diesel::{
    SqliteConnection,
    connection::{AnsiTransactionManager, SimpleConnection, TransactionManager},
};
use tactica_training::{GroupCommit, StoreError};

use super::{
    Conn, Job,
    sqlite::{connect, when_free},
};
use crate::error::{DbError, DbResult};

/// Keeps the first member of a group from waiting on an endless queue.
const MAX_GROUP: usize = 256;

struct Member {
    work: Box<dyn FnOnce() + Send>,
    /// Told the fate of the group.
    done: Box<dyn FnOnce(DbResult<()>) + Send>,
}

thread_local! {
    /// On the writer's thread, the open transaction, or the error that has doomed it.
    static GROUP: RefCell<DbResult<SqliteConnection>> = RefCell::new(Err(stopped()));
}

fn stopped() -> DbError {
    DbError::Other("the writer has stopped".into())
}

pub(crate) struct Writer {
    queue: Option<Sender<Member>>,
    thread: Option<JoinHandle<()>>,
    pub(super) groups: bool,
}

impl Writer {
    pub(super) fn start(path: PathBuf, groups: bool) -> DbResult<Self> {
        let (queue, members) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("sqlite-writer".into())
            .spawn(move || serve(&path, &members, if groups { MAX_GROUP } else { 1 }))
            .map_err(|error| DbError::Unavailable(error.to_string()))?;
        Ok(Self {
            queue: Some(queue),
            thread: Some(thread),
            groups,
        })
    }

    /// Whether the caller is work in this writer's group.
    pub(super) fn is_current(&self) -> bool {
        self.thread
            .as_ref()
            .is_some_and(|writer| writer.thread().id() == thread::current().id())
    }

    /// Returns once the job is durable or undone; within a group, at once.
    pub(super) fn write<T: Send + 'static>(&self, job: impl Job<T>) -> DbResult<T> {
        if self.is_current() {
            return write_in_group(job);
        }
        let (result, worked) = mpsc::sync_channel(1);
        let (fate, ended) = mpsc::sync_channel(1);
        self.enqueue(Member {
            work: Box::new(move || drop(result.send(write_in_group(job)))),
            done: Box::new(move |group| drop(fate.send(group))),
        });
        ended.recv().map_err(|_| stopped())??;
        worked.recv().map_err(|_| stopped())?
    }

    fn enqueue(&self, member: Member) {
        if let Some(Err(refused)) = self.queue.as_ref().map(|queue| queue.send(member)) {
            (refused.0.done)(Err(stopped()));
        }
    }
}

impl GroupCommit for Writer {
    fn submit(
        &self,
        work: Box<dyn FnOnce() + Send>,
        done: Box<dyn FnOnce(Result<(), StoreError>) + Send>,
    ) {
        self.enqueue(Member {
            work,
            done: Box::new(|fate| done(fate.map_err(Into::into))),
        });
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.queue = None;
        // Submitted work may hold the last handle, and a thread cannot wait for itself.
        if !self.is_current() {
            drop(self.thread.take().map(JoinHandle::join));
        }
    }
}

/// It sees the group's writes, which is sound because no member is answered before the commit.
pub(super) fn read_in_group<T>(job: impl Job<T>) -> DbResult<T> {
    GROUP.with_borrow_mut(|group| {
        let result = job(&mut Conn::Sqlite(
            group.as_mut().map_err(|doom| doom.clone())?,
        ));
        if let Err(error @ (DbError::WriteFailed(_) | DbError::Unavailable(_))) = &result {
            *group = Err(error.clone());
        }
        result
    })
}

/// Under a savepoint, so that a write which is refused does not undo the others.
fn write_in_group<T>(job: impl Job<T>) -> DbResult<T> {
    GROUP.with_borrow_mut(|group| {
        let connection = group.as_mut().map_err(|doom| doom.clone())?;
        AnsiTransactionManager::begin_transaction(connection)?;
        let result = job(&mut Conn::Sqlite(connection));
        let ended = match &result {
            Ok(_) => AnsiTransactionManager::commit_transaction(connection).map_err(Into::into),
            Err(DbError::Other(_)) => {
                AnsiTransactionManager::rollback_transaction(connection).map_err(Into::into)
            }
            // On a disk error SQLite may have rolled back the whole transaction.
            Err(error) => Err(error.clone()),
        };
        // Dropping the connection rolls back whatever SQLite has not.
        ended
            .inspect_err(|doom| *group = Err(doom.clone()))
            .and(result)
    })
}

fn serve(path: &Path, members: &Receiver<Member>, max_group: usize) {
    let mut kept = None;
    while let Ok(first) = members.recv() {
        GROUP.set(kept.take().map_or_else(|| open(path), Ok).and_then(begin));
        let mut waiting = Vec::new();
        for Member { work, done } in std::iter::once(first)
            .chain(members.try_iter())
            .take(max_group)
        {
            if GROUP.with_borrow(Result::is_ok)
                && panic::catch_unwind(AssertUnwindSafe(work)).is_err()
            {
                GROUP.set(Err(DbError::Other(
                    "work in this transaction panicked".into(),
                )));
            }
            waiting.push(done);
        }
        let fate = GROUP
            .replace(Err(stopped()))
            .and_then(commit)
            .map(|connection| kept = Some(connection));
        for done in waiting {
            // One caller's panic must not stop the writer for all the others.
            panic::catch_unwind(AssertUnwindSafe(|| done(fate.clone()))).ok();
        }
    }
}

fn begin(mut connection: SqliteConnection) -> DbResult<SqliteConnection> {
    when_free(|| {
        Ok(AnsiTransactionManager::begin_transaction_sql(
            &mut connection,
            "BEGIN IMMEDIATE",
        )?)
    })?;
    Ok(connection)
}

fn commit(mut connection: SqliteConnection) -> DbResult<SqliteConnection> {
    #[cfg(feature = "_baseline")]
    crate::baseline::COMMITS.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    AnsiTransactionManager::commit_transaction(&mut connection)?;
    Ok(connection)
}

fn open(path: &Path) -> DbResult<SqliteConnection> {
    let mut connection = connect(path)?;
    // Switching to WAL does not wait for a lock by itself.
    when_free(|| Ok(connection.batch_execute("PRAGMA journal_mode = WAL")?))?;
    connection.batch_execute(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
         PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16384;
         PRAGMA wal_autocheckpoint = 8192; PRAGMA journal_size_limit = 67108864;
         PRAGMA busy_timeout = 0",
    )?;
    Ok(connection)
}
