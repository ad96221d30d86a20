use std::thread;

use super::conformance::{built_in, id, session};
use crate::{AccountId, AccountRecord, Claim, Store, StoreError, TrialStore, UnixDay, UnixTime};

/// Checks every promise of [`TrialStore`] on a store that holds no Account.
///
/// # Panics
/// At the first promise that the store breaks.
pub fn trial_conformance(store: &(impl Store + TrialStore)) {
    let cases = [
        only_expired_trials_are_listed_and_only_trials_deleted,
        a_claim_keeps_the_session,
        a_claim_and_a_deletion_have_one_winner,
    ];
    for case in cases {
        case(store).expect("the store answers");
    }
}

fn start(store: &impl TrialStore, number: u8, day: i32) -> Result<bool, StoreError> {
    store.create_trial(id(number), UnixTime(7), &session(number, day))
}

fn only_expired_trials_are_listed_and_only_trials_deleted<S: Store + TrialStore>(
    store: &S,
) -> Result<(), StoreError> {
    store.create_account(&built_in(1), None, Some(&session(1, 5)))?;
    assert!(!start(store, 1, 5)?);
    for (number, day) in [(2, 9), (3, 10), (4, 9), (5, 11)] {
        assert!(start(store, number, day)?);
    }
    store.touch_session(id(4), &session(4, 9).token, UnixDay(10))?;
    store.delete_session(id(5), &session(5, 11).token)?;
    let expired = |after, most| store.expired_trials(UnixDay(10), after, most);
    assert_eq!(expired(AccountId::new(0), 9)?, [id(5), id(2)]);
    assert_eq!(expired(AccountId::new(0), 1)?, [id(5)]);
    assert_eq!(expired(id(5), 9)?, [id(2)]);

    assert!(!store.delete_trial(id(1))? && store.account(id(1))?.is_some());
    assert!(store.delete_trial(id(2))? && !store.delete_trial(id(2))?);
    assert_eq!(store.trial(id(2))?, None);
    assert_eq!(store.session(id(2), &session(2, 9).token)?, None);
    Ok(())
}

fn a_claim_keeps_the_session<S: Store + TrialStore>(store: &S) -> Result<(), StoreError> {
    start(store, 10, 5)?;
    assert_eq!(store.account(id(10))?, None);
    let taken = AccountRecord {
        key: built_in(1).key,
        ..built_in(10)
    };
    assert_eq!(store.claim_trial(&taken)?, Claim::KeyTaken);
    assert_eq!(store.trial(id(10))?, Some(UnixTime(7)));

    let record = built_in(10);
    assert_eq!(store.claim_trial(&record)?, Claim::Claimed);
    assert_eq!(store.claim_trial(&record)?, Claim::NoTrial);
    assert_eq!(store.trial(id(10))?, None);
    assert_eq!(store.look_up(&record.key)?.account, Some(id(10)));
    assert_eq!(store.account(id(10))?, Some(record));
    assert_eq!(
        store.session(id(10), &session(10, 5).token)?,
        Some(UnixDay(5))
    );
    Ok(())
}

fn a_claim_and_a_deletion_have_one_winner<S: Store + TrialStore>(
    store: &S,
) -> Result<(), StoreError> {
    for number in 20..30 {
        start(store, number, 5)?;
        let (claim, deleted) = thread::scope(|scope| {
            let deletion = scope.spawn(|| store.delete_trial(id(number)));
            (store.claim_trial(&built_in(number)), deletion.join())
        });
        let claimed = claim? == Claim::Claimed;
        assert_ne!(claimed, deleted.expect("the deletion ends")?);
        assert_eq!(store.account(id(number))?.is_some(), claimed);
        assert_eq!(
            store.look_up(&built_in(number).key)?.account.is_some(),
            claimed
        );
    }
    Ok(())
}
