//! PostgreSQL with no libpq: a pool of connections, each used on its caller's thread.

mod call;
mod certificate;
mod files;
mod link;
mod parameters;
mod queries;
mod row;
mod socket;
mod target;
mod tls;
mod trust;
mod url;

use std::{
    convert::Infallible,
    error::Error,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use diesel::connection::{AnsiTransactionManager, TransactionManager};

pub(crate) use queries::PgConnection;
pub(crate) use target::Target;

use super::{Access, Conn, Job, PATIENCE};
use crate::{
    Options,
    error::{DbError, DbResult},
};

/// A little over the server's own `statement_timeout`, for when the server is silent.
const SILENCE: Duration = Duration::from_secs(35);
/// Likewise over the `lock_timeout` of a function, whose work takes no time.
const SHORT_SILENCE: Duration = Duration::from_secs(12);

pub(crate) struct Postgres {
    pool: r2d2::Pool<Slots>,
    target: Target,
    begin: Beginnings,
    /// How often a server has fallen silent. A link from before then is likely silent too.
    silences: AtomicU64,
}

/// What starts each kind of transaction.
struct Beginnings {
    bounded: Arc<str>,
    long: String,
    snapshot: String,
}

impl Beginnings {
    fn new(schema: Option<&str>) -> Self {
        let path = schema.map(|name| format!("; SET LOCAL search_path = {}", quoted(name)));
        // The timeouts keep a frozen replica from holding an Account's row for ever.
        let begin = |level: &str, timeout: &str| {
            format!(
                "BEGIN ISOLATION LEVEL {level}; SET LOCAL statement_timeout = '{timeout}'; \
                 SET LOCAL idle_in_transaction_session_timeout = '{timeout}'{}",
                path.as_deref().unwrap_or_default()
            )
        };
        Self {
            bounded: begin("READ COMMITTED", "30s").into(),
            long: begin("READ COMMITTED", "0"),
            snapshot: begin("REPEATABLE READ, READ ONLY", "0"),
        }
    }
}

impl Postgres {
    pub(crate) fn open(target: Target, options: &Options) -> Self {
        let pool = r2d2::Pool::builder()
            .max_size(options.connections)
            .min_idle(Some(0))
            .test_on_check_out(false)
            .build_unchecked(Slots);
        Self {
            pool,
            begin: Beginnings::new(target.schema.as_deref()),
            target,
            silences: AtomicU64::new(0),
        }
    }

    pub(crate) fn run<T: Send + 'static>(&self, access: Access, job: impl Job<T>) -> DbResult<T> {
        let (begin, patience) = match access {
            Access::Read | Access::Committed => (None, Some(SILENCE)),
            Access::Write => (Some(&*self.begin.bounded), Some(SILENCE)),
            Access::LongWrite => (Some(&*self.begin.long), None),
            Access::Snapshot => (Some(&*self.begin.snapshot), None),
        };
        self.lend(patience, |connection| {
            connection.begin_each = begin.is_none().then(|| Arc::clone(&self.begin.bounded));
            let Some(begin) = begin else {
                return job(&mut Conn::Postgres(connection));
            };
            AnsiTransactionManager::begin_transaction_sql(connection, begin)?;
            let output = job(&mut Conn::Postgres(connection))?;
            if connection.has_failed {
                return Err(DbError::Other(
                    "a statement of the transaction failed".into(),
                ));
            }
            AnsiTransactionManager::commit_transaction(connection)?;
            Ok(output)
        })
    }

    /// After an error or a panic the connection is closed, which undoes its transaction.
    fn lend<T>(
        &self,
        patience: Option<Duration>,
        work: impl FnOnce(&mut PgConnection) -> DbResult<T>,
    ) -> DbResult<T> {
        let mut slot = self.pool.get_timeout(PATIENCE)?;
        let silences = self.silences.load(Relaxed);
        let kept =
            (slot.0.take()).filter(|it| it.silences == silences && it.connection.link.is_open());
        let mut open = match kept {
            Some(open) => open,
            None => {
                let (link, server) = self.target.connect().map_err(DbError::Unavailable)?;
                Open {
                    connection: PgConnection::new(link),
                    server,
                    silences,
                }
            }
        };
        open.connection.link.set_patience(patience)?;
        let result = work(&mut open.connection);
        if result.is_ok() && !open.connection.has_failed {
            slot.0 = Some(open);
            return result;
        }
        if open.connection.link.fell_silent() {
            self.target.try_last(open.server);
            (self
                .silences
                .compare_exchange(silences, silences + 1, Relaxed, Relaxed))
            .ok();
        }
        open.connection.link.close();
        result
    }
}

struct Open {
    connection: PgConnection,
    /// Its place among the target's servers.
    server: usize,
    silences: u64,
}

/// It connects when it has work, so a database that is away is refused at once.
struct Slot(Option<Open>);

impl Drop for Slot {
    fn drop(&mut self) {
        if let Some(open) = self.0.take() {
            open.connection.link.close();
        }
    }
}

struct Slots;

impl r2d2::ManageConnection for Slots {
    type Connection = Slot;
    type Error = Infallible;

    fn connect(&self) -> Result<Slot, Infallible> {
        Ok(Slot(None))
    }

    fn is_valid(&self, _: &mut Slot) -> Result<(), Infallible> {
        Ok(())
    }

    fn has_broken(&self, _: &mut Slot) -> bool {
        false
    }
}

/// A name as SQL reads it, whatever it holds.
pub(crate) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// The driver keeps the telling part of an error in its source.
fn describe(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(": ")
}
