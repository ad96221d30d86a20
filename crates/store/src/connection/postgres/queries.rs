//! Diesel's queries on a [`Link`]. Its own connections prepare named statements, which a pooler
//! does not keep for them.

use std::{error::Error, pin::Pin, sync::Arc, vec};

use bytes::BytesMut;
use diesel::{
    Connection, ConnectionError, ConnectionResult, QueryResult,
    connection::{
        AnsiTransactionManager, CacheSize, ConnectionSealed, Instrumentation, LoadConnection,
        SimpleConnection,
    },
    expression::QueryMetadata,
    migration::{CREATE_MIGRATIONS_TABLE, MigrationConnection},
    pg::{Pg, PgMetadataLookup, PgQueryBuilder, PgTypeMetadata},
    query_builder::{
        Query, QueryBuilder, QueryFragment, QueryId, bind_collector::RawBytesBindCollector,
    },
};
use tokio_postgres::{
    Row, RowStream,
    types::{IsNull, ToSql, Type, to_sql_checked},
};

use super::{
    link::{Link, Parameter},
    row::PgRow,
};
use crate::error::{DbError, DbResult};

pub(crate) struct PgConnection {
    pub(super) link: Link,
    /// What starts the transaction of each statement, while no longer one is open.
    pub(super) begin_each: Option<Arc<str>>,
    /// After an error, PostgreSQL answers a commit by undoing all, and calls that a success.
    pub(super) has_failed: bool,
    savepoints: AnsiTransactionManager,
    instrumentation: Option<Box<dyn Instrumentation>>,
}

impl PgConnection {
    pub(super) fn new(link: Link) -> Self {
        Self {
            link,
            begin_each: None,
            has_failed: false,
            savepoints: AnsiTransactionManager::default(),
            instrumentation: None,
        }
    }

    fn on_link<T>(
        &mut self,
        step: impl FnOnce(&mut Link, Option<&str>) -> DbResult<T>,
    ) -> QueryResult<T> {
        step(&mut self.link, self.begin_each.as_deref()).map_err(|error| {
            self.has_failed = true;
            diesel::result::Error::QueryBuilderError(Box::new(error))
        })
    }
}

/// A query's text, and its parameters as diesel has written them.
struct Statement {
    sql: String,
    values: Vec<(Written, Type)>,
}

#[derive(Debug)]
struct Written(Option<Vec<u8>>);

impl Statement {
    fn of(query: &dyn QueryFragment<Pg>) -> QueryResult<Self> {
        let (mut text, mut binds) = (PgQueryBuilder::new(), RawBytesBindCollector::<Pg>::new());
        query.to_sql(&mut text, &Pg)?;
        query.collect_binds(&mut binds, &mut BuiltInTypes, &Pg)?;
        let kind = |it: &PgTypeMetadata| it.oid().ok().and_then(Type::from_oid);
        let kinds = (binds.metadata.iter()).map(|it| kind(it).unwrap_or(Type::UNKNOWN));
        Ok(Self {
            sql: text.finish(),
            values: binds.binds.into_iter().map(Written).zip(kinds).collect(),
        })
    }

    fn parameters(&self) -> Vec<Parameter<'_>> {
        (self
            .values
            .iter()
            .map(|(value, kind)| (value as _, kind.clone())))
        .collect()
    }
}

impl ToSql for Written {
    fn to_sql(&self, _: &Type, out: &mut BytesMut) -> Result<IsNull, Box<dyn Error + Sync + Send>> {
        Ok(self.0.as_ref().map_or(IsNull::Yes, |bytes| {
            out.extend_from_slice(bytes);
            IsNull::No
        }))
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

/// The schema defines no type, so none is looked up.
struct BuiltInTypes;

impl PgMetadataLookup for BuiltInTypes {
    fn lookup_type(&mut self, _: &str, _: Option<&str>) -> PgTypeMetadata {
        PgTypeMetadata::new(0, 0)
    }
}

impl SimpleConnection for PgConnection {
    fn batch_execute(&mut self, sql: &str) -> QueryResult<()> {
        self.on_link(|link, begin| match begin {
            Some(begin) => link.batch(&format!("{begin}; {sql}; COMMIT")).map(drop),
            None => link.batch(sql).map(drop),
        })
    }
}

impl ConnectionSealed for PgConnection {}

impl Connection for PgConnection {
    type Backend = Pg;
    type TransactionManager = AnsiTransactionManager;

    fn establish(_: &str) -> ConnectionResult<Self> {
        Err(ConnectionError::BadConnection("a Target connects".into()))
    }

    fn execute_returning_count<T: QueryFragment<Pg> + QueryId>(
        &mut self,
        query: &T,
    ) -> QueryResult<usize> {
        let it = Statement::of(query)?;
        let (_, count) = self.on_link(|link, begin| link.fetch(begin, &it.sql, it.parameters()))?;
        Ok(count.try_into().unwrap_or(usize::MAX))
    }

    fn transaction_state(&mut self) -> &mut AnsiTransactionManager {
        &mut self.savepoints
    }

    fn instrumentation(&mut self) -> &mut dyn Instrumentation {
        &mut self.instrumentation
    }

    fn set_instrumentation(&mut self, instrumentation: impl Instrumentation) {
        self.instrumentation = Some(Box::new(instrumentation));
    }

    fn set_prepared_statement_cache_size(&mut self, _: CacheSize) {}
}

impl LoadConnection for PgConnection {
    type Cursor<'conn, 'query> = Cursor<'conn>;
    type Row<'conn, 'query> = PgRow;

    fn load<'conn, 'query, T>(&'conn mut self, query: T) -> QueryResult<Cursor<'conn>>
    where
        T: Query + QueryFragment<Pg> + QueryId + 'query,
        Pg: QueryMetadata<T::SqlType>,
    {
        self.cursor(&Statement::of(&query)?)
    }
}

impl MigrationConnection for PgConnection {
    fn setup(&mut self) -> QueryResult<usize> {
        self.batch_execute(CREATE_MIGRATIONS_TABLE).map(|()| 0)
    }
}

/// Within a transaction, rows come as they are asked for: a copy reads whole tables.
pub(crate) enum Cursor<'a> {
    Whole(vec::IntoIter<Row>),
    Streaming(&'a mut PgConnection, Pin<Box<RowStream>>),
}

impl PgConnection {
    fn cursor(&mut self, it: &Statement) -> QueryResult<Cursor<'_>> {
        if self.begin_each.is_some() {
            let (rows, _) =
                self.on_link(|link, begin| link.fetch(begin, &it.sql, it.parameters()))?;
            return Ok(Cursor::Whole(rows.into_iter()));
        }
        let rows = self.on_link(|link, _| link.stream(&it.sql, it.parameters()))?;
        Ok(Cursor::Streaming(self, rows))
    }
}

impl Iterator for Cursor<'_> {
    type Item = QueryResult<PgRow>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = match self {
            Self::Whole(rows) => rows.next().map(Ok),
            Self::Streaming(connection, rows) => connection
                .on_link(|link, _| link.next_row(rows))
                .transpose(),
        };
        if !matches!(row, Some(Ok(_))) {
            // Read past its end, a stream reports a closed connection.
            *self = Self::Whole(vec::IntoIter::default());
        }
        Some(row?.map(PgRow::new))
    }
}

impl DbError {
    /// By PostgreSQL's code for the error.
    pub(super) fn of_state(state: &str, message: &str) -> Self {
        let variant = match (state, state.get(..2)) {
            // A letter that the database's encoding lacks.
            ("22P05", _) => {
                return Self::Other(format!(
                    "{message}: use a database made with ENCODING 'UTF8'"
                ));
            }
            ("40001", _) => Self::Overtaken,
            ("25006", _) => Self::ReadOnly,
            ("42501", _) => Self::Denied,
            ("53100" | "58030", _) => Self::WriteFailed,
            // A timeout; a lost connection, a deadlock, a lack of resources, or a shutdown.
            ("25P03" | "55P03", _) | (_, Some("08" | "40" | "53" | "57")) => Self::Unavailable,
            _ => Self::Other,
        };
        variant(message.to_owned())
    }
}
