//! The compare-and-set with which every write about an Account starts.

/// Raises the Account's version, and sets any other columns given, if it still has this version.
/// If not, it returns `Applied::LostRace` from the caller.
///
/// It comes before any other write: a deletion takes this row first too, so they cannot deadlock.
macro_rules! compare_and_set {
    ($conn:expr, $id:expr, $version:expr $(, $value:expr)*) => {{
        use $crate::schema::accounts;
        let unchanged = accounts::id.eq($id).and(accounts::version.eq($version));
        let values = (accounts::version.eq($version + 1), $($value,)*);
        let raise = $crate::update::update(accounts::table, unchanged, values);
        if sql!($conn, |c| raise.execute(c))? == 0 {
            return Ok(tactica_training::Applied::LostRace);
        }
    }};
}
