//! The driver's rows, as diesel reads them.

use std::{error::Error, num::NonZeroU32, ops::Range};

use diesel::{
    pg::{Pg, PgValue},
    row::{Field, PartialRow, Row, RowIndex, RowSealed},
};
use tokio_postgres::types::{FromSql, Type};

pub(crate) struct PgRow(tokio_postgres::Row);

pub(crate) struct PgField<'a> {
    name: &'a str,
    kind: NonZeroU32,
    bytes: Option<&'a [u8]>,
}

impl PgRow {
    pub(super) fn new(row: tokio_postgres::Row) -> Self {
        Self(row)
    }
}

impl RowSealed for PgRow {}

impl<'a> Row<'a, Pg> for PgRow {
    type Field<'b>
        = PgField<'b>
    where
        'a: 'b;
    type InnerPartialRow = Self;

    fn field_count(&self) -> usize {
        self.0.len()
    }

    fn get<'b, I>(&'b self, index: I) -> Option<PgField<'b>>
    where
        'a: 'b,
        Self: RowIndex<I>,
    {
        let place = self.idx(index)?;
        let column = self.0.columns().get(place)?;
        Some(PgField {
            name: column.name(),
            kind: NonZeroU32::new(column.type_().oid())?,
            bytes: self
                .0
                .try_get::<_, Option<Unread<'_>>>(place)
                .ok()?
                .map(|it| it.0),
        })
    }

    fn partial_row(&self, range: Range<usize>) -> PartialRow<'_, Self> {
        PartialRow::new(self, range)
    }
}

impl RowIndex<usize> for PgRow {
    fn idx(&self, place: usize) -> Option<usize> {
        Some(place)
    }
}

impl RowIndex<&str> for PgRow {
    fn idx(&self, name: &str) -> Option<usize> {
        self.0.columns().iter().position(|it| it.name() == name)
    }
}

impl<'a> Field<'a, Pg> for PgField<'a> {
    fn field_name(&self) -> Option<&str> {
        Some(self.name)
    }

    fn value(&self) -> Option<PgValue<'_>> {
        Some(PgValue::new(self.bytes?, &self.kind))
    }
}

struct Unread<'a>(&'a [u8]);

impl<'a> FromSql<'a> for Unread<'a> {
    fn from_sql(_: &Type, bytes: &'a [u8]) -> Result<Self, Box<dyn Error + Sync + Send>> {
        Ok(Self(bytes))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}
