//! Reading ahead: the read that checks who calls also brings what the call will read next.
//!
//! The released ports have no read of both, so what comes early waits on the call's thread. It is
//! handed out once, and only for the Account that it is about. It grants nothing: the domain still
//! decides who calls, and each write still compares the Account's version.

use std::cell::RefCell;

use tactica_accounts::{Lookup, LookupKey};
use tactica_chess::Color;

use crate::{
    Database,
    attempts::read::{self, Read},
    error::DbResult,
    rows::PuzzleRow,
    runs::tables::RunRow,
};

/// What a call reads first.
#[derive(Clone)]
#[cfg_attr(not(all(feature = "postgres", feature = "sets")), allow(dead_code))]
pub(crate) enum Foreseen {
    /// The latest Attempt.
    Attempt,
    /// A Run, and the Puzzle after its present one: its Set's next, or the first unmet of these.
    Run { id: i64, keys: Vec<i64> },
}

/// What has come early about one Account.
#[derive(Default)]
#[cfg_attr(not(all(feature = "postgres", feature = "sets")), allow(dead_code))]
pub(crate) struct Early {
    pub(crate) account: i64,
    pub(crate) latest: Option<Option<Read>>,
    /// With the Account's version, and the time.
    pub(crate) run: Option<(i64, i64, RunRow)>,
    /// A Run's id and an index in it, and the place in its Set there.
    pub(crate) place: Option<((i64, i64), Option<i64>)>,
    /// A Set's owner and id and a place in it, and the Puzzle there.
    pub(crate) set_puzzle: Option<([i64; 3], Option<String>)>,
    /// Some keys, and of those the first unmet Puzzle for a Player with White, and with Black.
    pub(crate) unmet: Option<(Vec<i64>, [Option<PuzzleRow>; 2])>,
}

struct Call {
    database: usize,
    /// Until it is read.
    foreseen: Option<Foreseen>,
    early: Early,
}

thread_local! {
    static CALL: RefCell<Option<Call>> = const { RefCell::new(None) };
}

/// Ends the call, also after a panic.
struct Ending;

impl Drop for Ending {
    fn drop(&mut self) {
        CALL.set(None);
    }
}

pub(crate) fn during(database: &Database, foreseen: Foreseen, call: &mut dyn FnMut()) {
    let _ending = Ending;
    CALL.set(Some(Call {
        database: database.identity(),
        foreseen: Some(foreseen),
        early: Early::default(),
    }));
    call();
}

fn on_call<T>(database: &Database, step: impl FnOnce(&mut Call) -> Option<T>) -> Option<T> {
    CALL.with_borrow_mut(|call| {
        step(
            call.as_mut()
                .filter(|it| it.database == database.identity())?,
        )
    })
}

/// Takes something that came early about this Account.
pub(crate) fn take<T>(
    database: &Database,
    account: i64,
    pick: impl FnOnce(&mut Early) -> Option<T>,
) -> Option<T> {
    on_call(database, |call| {
        pick(Some(&mut call.early).filter(|it| it.account == account)?)
    })
}

/// Takes a Set's Puzzle, if that came early. It is no Account's own.
#[cfg(feature = "sets")]
pub(crate) fn take_set_puzzle(database: &Database, wanted: [i64; 3]) -> Option<Option<String>> {
    on_call(database, |call| {
        Some(call.early.set_puzzle.take_if(|it| it.0 == wanted)?.1)
    })
}

fn keep(database: &Database, early: Early) {
    on_call(database, |call| {
        Some(std::mem::replace(&mut call.early, early))
    });
}

/// The day of a Session's last use, unless nothing is to be read with it.
pub(crate) fn with_session(
    database: &Database,
    account: i64,
    token: [u8; 32],
) -> DbResult<Option<Option<i32>>> {
    let (day, early) = match on_call(database, |call| call.foreseen.take()) {
        Some(Foreseen::Attempt) => {
            let (day, latest) = read::latest(database, account, Some(token))?;
            (day, Early::of_attempt(account, latest))
        }
        #[cfg(feature = "postgres")]
        Some(Foreseen::Run { id, keys }) if let Some(postgres) = database.postgres() => {
            crate::one_trip::run_with_session(postgres, account, token, id, keys)?
        }
        _ => return Ok(None),
    };
    keep(database, early);
    Ok(Some(day))
}

/// The same for a host's user. On SQLite it would save nothing.
#[cfg_attr(not(feature = "postgres"), allow(unused_variables))]
pub(crate) fn with_lookup(database: &Database, key: &LookupKey) -> DbResult<Option<Lookup>> {
    #[cfg(feature = "postgres")]
    if let Some(postgres) = database.postgres()
        && let Some(foreseen) = on_call(database, |call| call.foreseen.take())
    {
        let (lookup, early) = crate::one_trip::with_lookup(postgres, key, foreseen)?;
        keep(database, early);
        return Ok(Some(lookup));
    }
    Ok(None)
}

impl Early {
    pub(crate) fn of_attempt(account: i64, latest: Option<Read>) -> Self {
        Self {
            account,
            latest: Some(latest),
            ..Self::default()
        }
    }

    pub(crate) fn first_unmet(
        &mut self,
        keys: &[i64],
        player: Option<Color>,
    ) -> Option<Option<PuzzleRow>> {
        let (_, [white, black]) = self.unmet.take_if(|it| it.0 == keys)?;
        let place = |row: &PuzzleRow| keys.iter().position(|&key| key == row.key);
        Some(match player {
            Some(color) => color.fold_wb(white, black),
            None => white.into_iter().chain(black).min_by_key(place),
        })
    }
}
