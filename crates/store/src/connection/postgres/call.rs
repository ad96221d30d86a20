//! Calls of the database's own functions, each in one round trip.

use diesel::{deserialize::FromSqlRow, pg::Pg, sql_types::Bool};
use tactica_training::Applied;
use tokio_postgres::types::{ToSql, Type};

use super::{Postgres, SHORT_SILENCE, link::Parameter, row::PgRow};
use crate::error::{DbError, DbResult, damaged};

/// A value with a type in PostgreSQL.
pub(crate) trait Argument: Sync {
    fn typed(&self) -> Parameter<'_>;
}

macro_rules! arguments {
    ($($rust:ty => $kind:ident),+) => {$(
        impl Argument for $rust {
            fn typed(&self) -> Parameter<'_> {
                (self as &(dyn ToSql + Sync), Type::$kind)
            }
        }

        impl Argument for Option<$rust> {
            fn typed(&self) -> Parameter<'_> {
                (self, Type::$kind)
            }
        }
    )+};
}

arguments!(bool => BOOL, i32 => INT4, i64 => INT8, f64 => FLOAT8, String => TEXT, &str => TEXT,
    &[u8] => BYTEA, &[i64] => INT8_ARRAY);

impl Postgres {
    /// The one row of a statement, which is a transaction of its own.
    pub(crate) fn select<Kind, T: FromSqlRow<Kind, Pg>>(
        &self,
        sql: &str,
        arguments: &[&dyn Argument],
    ) -> DbResult<T> {
        let parameters = arguments.iter().map(|it| it.typed()).collect();
        // The functions bound their own waits, so only a schema needs a setting.
        let begin = self.target.schema.is_some().then_some(&*self.begin.bounded);
        let (mut rows, _) = self.lend(Some(SHORT_SILENCE), |it| {
            it.link.fetch(begin, sql, parameters)
        })?;
        let row = rows
            .pop()
            .ok_or_else(|| damaged("a function gave no row"))?;
        T::build_from_row(&PgRow::new(row)).map_err(damaged)
    }

    /// Calls a function that writes if the Account still has a version, and says whether it did.
    pub(crate) fn apply(&self, function: &str, arguments: &[&dyn Argument]) -> DbResult<Applied> {
        let places = Vec::from_iter((1..=arguments.len()).map(|place| format!("${place}")));
        let sql = format!("SELECT {function}({})", places.join(","));
        match self.select::<Bool, bool>(&sql, arguments) {
            Ok(true) => Ok(Applied::Committed),
            Ok(false) | Err(DbError::Overtaken(_)) => Ok(Applied::LostRace),
            Err(error) => Err(error),
        }
    }
}
