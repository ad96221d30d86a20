//! One connection. Each statement is unnamed and takes one round trip, and no setting outlasts its
//! transaction, so a pooler may give each transaction to another session.

use std::{
    future::poll_fn,
    pin::{Pin, pin},
    sync::Arc,
    task::Poll,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, TryStreamExt, future::join3};
use tokio_postgres::{
    Client, Error, Row, RowStream, SimpleQueryMessage,
    types::{ToSql, Type},
};

use super::{describe, socket::Wire};
use crate::error::{DbError, DbResult};

/// A link that answered this recently is taken to be open.
const JUST_NOW: Duration = Duration::from_millis(20);

/// Moves the messages between a client and its socket, until the connection ends.
pub(super) type Driver = Pin<Box<dyn Future<Output = Result<(), Error>> + Send>>;

pub(crate) type Parameter<'a> = (&'a (dyn ToSql + Sync), Type);

pub(super) struct Link {
    client: Client,
    pump: Pump,
}

struct Pump {
    wire: Arc<Wire>,
    /// Or why it has ended.
    driver: Result<Driver, String>,
    patience: Option<Duration>,
    last_answer: Instant,
}

impl Pump {
    fn run<T>(&mut self, work: impl Future<Output = Result<T, Error>>) -> DbResult<T> {
        let mut work = pin!(work);
        let outcome = self.wire.block_on(poll_fn(|context| {
            let outcome = work.as_mut().poll(context);
            if let (Poll::Pending, Ok(driver)) = (&outcome, &mut self.driver)
                && let Poll::Ready(end) = driver.as_mut().poll(context)
            {
                // Dropping it fails all that waits.
                self.driver = Err(end.map_or_else(|it| describe(&it), |()| "it is closed".into()));
                context.waker().wake_by_ref();
            }
            outcome
        }));
        self.last_answer = Instant::now();
        outcome.map_err(|error| match (error.as_db_error(), &self.driver) {
            (Some(refusal), _) => DbError::of_state(refusal.code().code(), refusal.message()),
            (None, Err(cause)) => DbError::Unavailable(cause.clone()),
            (None, Ok(_)) => DbError::Other(describe(&error)),
        })
    }
}

impl Link {
    pub(super) fn new(wire: Arc<Wire>, client: Client, driver: Driver, patience: Duration) -> Self {
        let pump = Pump {
            wire,
            driver: Ok(driver),
            patience: Some(patience),
            last_answer: Instant::now(),
        };
        Self { client, pump }
    }

    /// Notices a server that hung up while the link was idle, so a restart fails no later call.
    pub(super) fn is_open(&self) -> bool {
        self.pump.last_answer.elapsed() < JUST_NOW || self.pump.wire.is_quiet()
    }

    pub(super) fn fell_silent(&self) -> bool {
        self.pump.wire.fell_silent()
    }

    pub(super) fn set_patience(&mut self, patience: Option<Duration>) -> DbResult<()> {
        if std::mem::replace(&mut self.pump.patience, patience) == patience {
            return Ok(());
        }
        let set = self.pump.wire.set_patience(patience);
        set.map_err(|error| DbError::Unavailable(error.to_string()))
    }

    /// Runs statements with no parameters, and says whether any gave a row.
    pub(super) fn batch(&mut self, sql: &str) -> DbResult<bool> {
        let messages = self.pump.run(self.client.simple_query(sql))?;
        Ok(messages
            .iter()
            .any(|it| matches!(it, SimpleQueryMessage::Row(_))))
    }

    /// All of a statement's rows, and how many it changed. With `begin`, the same round trip
    /// starts a transaction with that, and commits it.
    pub(super) fn fetch(
        &mut self,
        begin: Option<&str>,
        sql: &str,
        parameters: Vec<Parameter<'_>>,
    ) -> DbResult<(Vec<Row>, u64)> {
        let client = &self.client;
        let statement = async {
            let mut stream = pin!(client.query_typed_raw(sql, parameters).await?);
            let rows = stream.as_mut().try_collect().await?;
            Ok((rows, stream.rows_affected().unwrap_or(0)))
        };
        let Some(begin) = begin else {
            return self.pump.run(statement);
        };
        self.pump.run(async {
            let all = join3(
                client.batch_execute(begin),
                statement,
                client.batch_execute("COMMIT"),
            );
            let (begun, answer, committed) = all.await;
            begun
                .and(answer)
                .and_then(|answer| committed.map(|()| answer))
        })
    }

    /// Starts a statement whose rows are read with [`Self::next_row`].
    pub(super) fn stream(
        &mut self,
        sql: &str,
        parameters: Vec<Parameter<'_>>,
    ) -> DbResult<Pin<Box<RowStream>>> {
        (self.pump.run(self.client.query_typed_raw(sql, parameters))).map(Box::pin)
    }

    pub(super) fn next_row(&mut self, rows: &mut Pin<Box<RowStream>>) -> DbResult<Option<Row>> {
        self.pump.run(async { rows.next().await.transpose() })
    }

    /// Takes leave, so that the server logs no lost connection. It waits for nothing.
    pub(super) fn close(self) {
        let Self { client, pump } = self;
        drop(client);
        if let (Ok(mut driver), false) = (pump.driver, pump.wire.fell_silent()) {
            let once = poll_fn(|context| Poll::Ready(driver.as_mut().poll(context)));
            drop(pump.wire.block_on(once));
        }
    }
}
