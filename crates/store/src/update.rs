//! An `UPDATE` that stays prepared. Diesel prepares its own at every use, and SQLite then compiles
//! the table's triggers again too.

use diesel::{
    backend::Backend,
    prelude::*,
    query_builder::{AstPass, QueryFragment, QueryId},
};

pub(crate) struct Update<Table, Values, Condition> {
    table: Table,
    values: Values,
    condition: Condition,
}

/// Sets at least one column in the rows that meet the condition.
pub(crate) fn update<Values: AsChangeset, Condition>(
    table: Values::Target,
    condition: Condition,
    values: Values,
) -> Update<Values::Target, Values::Changeset, Condition>
where
    Condition: AppearsOnTable<Values::Target>,
{
    Update {
        table,
        values: values.as_changeset(),
        condition,
    }
}

impl<Db: Backend, Table, Values, Condition> QueryFragment<Db> for Update<Table, Values, Condition>
where
    Table: QueryFragment<Db>,
    Values: QueryFragment<Db>,
    Condition: QueryFragment<Db>,
{
    fn walk_ast<'b>(&'b self, mut out: AstPass<'_, 'b, Db>) -> QueryResult<()> {
        out.push_sql("UPDATE ");
        self.table.walk_ast(out.reborrow())?;
        out.push_sql(" SET ");
        self.values.walk_ast(out.reborrow())?;
        out.push_sql(" WHERE ");
        self.condition.walk_ast(out)
    }
}

/// It is known by its text, since a changeset may leave columns out.
impl<Table, Values, Condition> QueryId for Update<Table, Values, Condition> {
    type QueryId = ();
    const HAS_STATIC_QUERY_ID: bool = false;
}

impl<Conn, Table, Values, Condition> RunQueryDsl<Conn> for Update<Table, Values, Condition> {}
