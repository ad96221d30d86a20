use std::thread;

use crate::{
    AccountId, AccountRecord, Creation, Identity, Lookup, LookupKey, PasswordChange, PasswordHash,
    SessionRecord, Store, StoreError, TokenHash, UnixDay, UnixTime,
};

type Checked = Result<(), StoreError>;

/// Checks every promise of [`Store`] on a store that holds no Account.
///
/// # Panics
/// At the first promise that the store breaks.
pub fn conformance(store: &dyn Store) {
    let cases = [
        accounts_come_back_as_stored,
        a_taken_key_or_id_changes_nothing,
        racing_creations_have_one_winner,
        sessions_are_touched_and_ended,
        a_new_session_needs_the_current_password,
        a_new_password_ends_other_sessions,
        deletion_frees_the_name,
        a_tombstone_outlives_deletion,
    ];
    for case in cases {
        case(store).expect("the store answers");
    }
}

pub(super) fn id(number: u8) -> AccountId {
    AccountId::new(i64::MAX - i64::from(number))
}

fn hash(text: &str) -> PasswordHash {
    PasswordHash(text.to_owned())
}

pub(super) fn built_in(number: u8) -> AccountRecord {
    AccountRecord {
        id: id(number),
        key: LookupKey([number; 32]),
        identity: Identity::BuiltIn {
            username: format!("Zoë '象' {number}"),
            password: hash("first"),
        },
        create_time: UnixTime(5_000_000_000),
    }
}

fn hosted(number: u8) -> AccountRecord {
    let identity = Identity::Host {
        subject: format!("user|{number}"),
    };
    AccountRecord {
        identity,
        ..built_in(number)
    }
}

pub(super) fn session(number: u8, day: i32) -> SessionRecord {
    SessionRecord {
        token: token(number),
        last_use_day: UnixDay(day),
    }
}

fn token(number: u8) -> TokenHash {
    TokenHash([number; 32])
}

/// Stores a built-in Account with the Session `token(1)`, last used on day 100.
fn signed_up(store: &dyn Store, number: u8) -> Result<AccountId, StoreError> {
    let creation = store.create_account(&built_in(number), None, Some(&session(1, 100)))?;
    assert_eq!(creation, Creation::Created);
    Ok(id(number))
}

fn accounts_come_back_as_stored(store: &dyn Store) -> Checked {
    for account in [built_in(0), hosted(1)] {
        assert_eq!(store.account(account.id)?, None);
        assert_eq!(store.look_up(&account.key)?, Lookup::default());
        assert_eq!(
            store.create_account(&account, None, None)?,
            Creation::Created
        );
        let lookup = Lookup {
            account: Some(account.id),
            delete_time: None,
        };
        assert_eq!(store.look_up(&account.key)?, lookup);
        assert_eq!(store.account(account.id)?, Some(account));
    }
    Ok(())
}

fn a_taken_key_or_id_changes_nothing(store: &dyn Store) -> Checked {
    let first = signed_up(store, 10)?;
    let same_key = AccountRecord {
        id: id(11),
        ..built_in(10)
    };
    let creation = store.create_account(&same_key, None, Some(&session(2, 100)))?;
    assert_eq!(creation, Creation::KeyTaken);
    assert_eq!(store.account(same_key.id)?, None);
    assert_eq!(store.look_up(&same_key.key)?.account, Some(first));

    let same_id = AccountRecord {
        id: first,
        ..built_in(12)
    };
    let creation = store.create_account(&same_id, None, Some(&session(2, 100)))?;
    assert_eq!(creation, Creation::IdTaken);
    assert_eq!(store.look_up(&same_id.key)?, Lookup::default());
    assert_eq!(store.session(first, &token(2))?, None);
    assert_eq!(store.account(first)?, Some(built_in(10)));
    Ok(())
}

fn racing_creations_have_one_winner(store: &dyn Store) -> Checked {
    let racers = (20..28).map(|number| AccountRecord {
        id: id(number),
        ..hosted(20)
    });
    let results = thread::scope(|scope| {
        let threads: Vec<_> = racers
            .map(|it| scope.spawn(move || Ok((it.id, store.create_account(&it, None, None)?))))
            .collect();
        let joined = threads.into_iter().map(|it| it.join().expect("no panic"));
        joined.collect::<Result<Vec<_>, StoreError>>()
    })?;
    let winner = store.look_up(&hosted(20).key)?.account.expect("one wins");
    for (id, creation) in results {
        let expected = if id == winner {
            Creation::Created
        } else {
            Creation::KeyTaken
        };
        assert_eq!(creation, expected);
        assert_eq!(store.account(id)?.is_some(), id == winner);
    }
    Ok(())
}

fn sessions_are_touched_and_ended(store: &dyn Store) -> Checked {
    let (ours, theirs) = (signed_up(store, 30)?, signed_up(store, 31)?);
    assert_eq!(store.session(ours, &token(2))?, None);
    store.touch_session(ours, &token(1), UnixDay(105))?;
    store.touch_session(ours, &token(1), UnixDay(104))?;
    assert_eq!(store.session(ours, &token(1))?, Some(UnixDay(105)));
    for _ in 0..2 {
        store.delete_session(ours, &token(1))?;
        store.touch_session(ours, &token(1), UnixDay(106))?;
        assert_eq!(store.session(ours, &token(1))?, None);
    }
    assert_eq!(store.session(theirs, &token(1))?, Some(UnixDay(100)));
    Ok(())
}

fn a_new_session_needs_the_current_password(store: &dyn Store) -> Checked {
    let (ours, theirs) = (signed_up(store, 40)?, signed_up(store, 41)?);
    assert!(!store.create_session(ours, &hash("other"), &session(2, 140), UnixDay(110))?);
    assert!(!store.create_session(id(42), &hash("first"), &session(2, 140), UnixDay(110))?);
    assert_eq!(store.session(ours, &token(2))?, None);

    assert!(store.create_session(ours, &hash("first"), &session(2, 130), UnixDay(100))?);
    assert_eq!(store.session(ours, &token(1))?, Some(UnixDay(100)));
    assert!(store.create_session(ours, &hash("first"), &session(3, 131), UnixDay(101))?);
    assert_eq!(store.session(ours, &token(1))?, None);
    assert_eq!(store.session(ours, &token(2))?, Some(UnixDay(130)));
    assert_eq!(store.session(theirs, &token(1))?, Some(UnixDay(100)));
    Ok(())
}

fn a_new_password_ends_other_sessions(store: &dyn Store) -> Checked {
    let change = |expected: Option<&str>, new, keep| PasswordChange {
        expected: expected.map(hash),
        new: hash(new),
        keep,
    };
    let (ours, theirs) = (signed_up(store, 50)?, signed_up(store, 51)?);
    assert!(store.create_session(ours, &hash("first"), &session(2, 100), UnixDay(0))?);
    assert!(!store.set_password(ours, &change(Some("other"), "second", None))?);
    assert!(store.session(ours, &token(1))?.is_some());

    assert!(store.set_password(ours, &change(Some("first"), "second", Some(token(2))))?);
    assert_eq!(store.session(ours, &token(1))?, None);
    assert!(store.session(ours, &token(2))?.is_some());

    assert!(store.set_password(ours, &change(None, "third", None))?);
    assert_eq!(store.session(ours, &token(2))?, None);
    assert!(store.create_session(ours, &hash("third"), &session(3, 100), UnixDay(0))?);
    assert_eq!(store.account(theirs)?, Some(built_in(51)));
    assert!(store.session(theirs, &token(1))?.is_some());

    store.create_account(&hosted(52), None, None)?;
    assert!(!store.set_password(id(52), &change(None, "second", None))?);
    assert!(!store.set_password(id(53), &change(None, "second", None))?);
    assert_eq!(store.account(id(52))?, Some(hosted(52)));
    Ok(())
}

fn deletion_frees_the_name(store: &dyn Store) -> Checked {
    let (ours, theirs) = (signed_up(store, 60)?, signed_up(store, 61)?);
    assert!(store.delete_account(ours, None)?);
    assert!(!store.delete_account(ours, None)?);
    assert_eq!(store.account(ours)?, None);
    assert_eq!(store.session(ours, &token(1))?, None);
    assert_eq!(store.look_up(&built_in(60).key)?, Lookup::default());
    assert!(store.session(theirs, &token(1))?.is_some());

    let again = AccountRecord {
        id: id(62),
        ..built_in(60)
    };
    assert_eq!(store.create_account(&again, None, None)?, Creation::Created);
    Ok(())
}

fn a_tombstone_outlives_deletion(store: &dyn Store) -> Checked {
    let (first, second) = (Some(UnixTime(6_000_000_000)), Some(UnixTime(7_000_000_000)));
    let key = hosted(70).key;
    store.create_account(&hosted(70), None, None)?;
    assert!(store.delete_account(id(70), first)?);
    assert_eq!(
        store.look_up(&key)?,
        Lookup {
            account: None,
            delete_time: first
        }
    );

    let again = AccountRecord {
        id: id(71),
        ..hosted(70)
    };
    assert_eq!(
        store.create_account(&again, None, None)?,
        Creation::KeyTaken
    );
    assert_eq!(
        store.create_account(&again, second, None)?,
        Creation::KeyTaken
    );
    assert_eq!(
        store.create_account(&again, first, None)?,
        Creation::Created
    );
    assert_eq!(
        store.look_up(&key)?,
        Lookup {
            account: Some(again.id),
            delete_time: first
        }
    );

    assert!(store.delete_account(again.id, second)?);
    assert_eq!(
        store.look_up(&key)?,
        Lookup {
            account: None,
            delete_time: second
        }
    );
    Ok(())
}
