//! The suite that every [`ExtendedStore`](crate::ExtendedStore) passes.

use super::conformance::{
    ANN, BEN, commit, counts, id, opening, prepare, puzzle, resolution, state, time,
};
use crate::{
    Applied, AttemptResult, Change, Ending, ExtendedStore, Origin, Puzzle, PuzzleRating,
    PuzzleStore, Revision, Source, Store, Summary, Theme, Which,
};

/// Checks what [`Store::extended`] gives. `fresh` gives an empty store for each check.
///
/// # Panics
/// At the first promise that the store breaks.
pub fn extended_conformance<S: Store + PuzzleStore>(mut fresh: impl FnMut() -> S) {
    a_puzzle_is_read_by_id(&fresh());
    listings_have_every_theme_and_the_openings(&fresh());
    an_attempt_has_the_source_that_its_puzzle_has_now(&fresh());
    only_a_new_account_takes_a_starting_rating(&fresh());
    summaries_page_by_number(&fresh());
    a_met_puzzle_counts_as_seen(&fresh());
}

fn extended(store: &impl Store) -> &dyn ExtendedStore {
    store.extended().expect("the store is extended")
}

fn a_puzzle_is_read_by_id(store: &(impl Store + PuzzleStore)) {
    let puzzles = [puzzle("a", 900, "fork"), puzzle("A", 2100, "pin")];
    store.upsert(&puzzles, Origin::Operator).unwrap();
    store.retire(&[id("A")]).unwrap();
    let read = |name| extended(store).puzzle(&id(name)).unwrap();
    assert_eq!([read("a"), read("A")], puzzles.map(Some));
    assert_eq!(read("b"), None);
}

fn only_a_new_account_takes_a_starting_rating(store: &impl Store) {
    let rating = PuzzleRating::provisional(2100);
    store.enroll(BEN).unwrap();
    for account in [ANN, BEN] {
        extended(store).enroll_at(account, rating).unwrap();
        store.enroll(account).unwrap();
    }
    assert_eq!(state(store, ANN).rating, rating);
    assert_eq!(state(store, ANN).attempt, None);
    assert_eq!(state(store, BEN).rating, PuzzleRating::default());
}

fn source() -> Source {
    Source::new(
        "https://example.com/é#3",
        "Reti_Opening Reti_Opening_Advance",
    )
}

fn listings_have_every_theme_and_the_openings(store: &(impl Store + PuzzleStore)) {
    let puzzles = [
        puzzle("a", 900, "fork own superGM").with_source(source()),
        puzzle("b", 2100, ""),
    ];
    store.upsert(&puzzles, Origin::Operator).unwrap();
    store.retire(&[id("b")]).unwrap();
    let latest = extended(store).revision().unwrap();
    let since = |revision| extended(store).listings(revision, latest, 1).unwrap();
    let [first] = since(Revision::default()).try_into().unwrap();
    assert_eq!(first.difficulty, Some(900));
    assert!(first.themes.iter().eq([Theme::Fork, Theme::SuperGM]));
    assert_eq!(first.openings, source().openings_text());
    let stored = store.unseen_puzzle(ANN, first.key).unwrap();
    assert_eq!(stored.as_ref(), Some(&puzzles[0]));

    let [retired] = since(first.revision).try_into().unwrap();
    assert_eq!(retired.difficulty, None);
    assert_eq!(since(retired.revision), []);
    let bounded = extended(store).listings(Revision::default(), first.revision, 2);
    assert_eq!(bounded.unwrap(), [first]);
}

fn an_attempt_has_the_source_that_its_puzzle_has_now(store: &(impl Store + PuzzleStore)) {
    let puzzles = prepare(store, 2);
    commit(store, ANN, opening(1, &puzzles[0]));
    let (number, resolution) = (1, resolution(Ending::Hint));
    commit(store, ANN, Change::Resolve { number, resolution });
    let (_, first) = &puzzles[0];
    let sources = || {
        let read = store.read(ANN, Which::On(first.id())).unwrap().unwrap();
        let listed = store.history(ANN, u32::MAX, false, 1).unwrap().pop();
        [read.attempt, listed].map(|attempt| attempt.unwrap().puzzle.source().clone())
    };
    let reload = |puzzle: Puzzle| store.upsert(&[puzzle.with_source(source())], Origin::Operator);

    assert_eq!(reload(first.clone()).unwrap(), counts(0, 1, 0));
    assert_eq!(sources(), [source(), source()]);
    commit(store, ANN, opening(2, &puzzles[1]));
    assert_eq!(sources(), [source(), source()]);

    let fen = "6k1/8/8/8/8/8/8/R3K3 b - - 0 1";
    reload(Puzzle::parse(first.id().as_str(), fen, "g8h8 a1a2", 900, 80, "").unwrap()).unwrap();
    assert_eq!(sources(), [Source::default(), Source::default()]);
}

fn summaries_page_by_number(store: &(impl Store + PuzzleStore)) {
    let puzzles = prepare(store, 4);
    let solved = Ending::SolvingMove("e1e8".parse().unwrap());
    for (number, ending) in (1..).zip([Ending::Hint, solved, Ending::Solution]) {
        commit(store, ANN, opening(number, &puzzles[number as usize]));
        let resolution = resolution(ending);
        commit(store, ANN, Change::Resolve { number, resolution });
    }
    commit(store, ANN, opening(4, &puzzles[0]));

    let page = |account, before, limit| extended(store).summaries(account, before, limit).unwrap();
    let summary = |number, result| Summary {
        number,
        difficulty: 1500,
        themes: [Theme::Fork, Theme::Short].into_iter().collect(),
        result,
        rating: resolution(solved).rating,
        serve_time: time(1),
        resolve_time: time(2),
    };
    let (failed, solved) = (AttemptResult::Failed, AttemptResult::Solved);
    let newest = [summary(3, failed), summary(2, solved)];
    assert_eq!(page(ANN, u32::MAX, 2), newest);
    assert_eq!(page(ANN, 2, 2), [summary(1, failed)]);
    assert_eq!(page(BEN, u32::MAX, 2), []);
}

fn a_met_puzzle_counts_as_seen(store: &(impl Store + PuzzleStore)) {
    let puzzles = prepare(store, 3);
    let keys = Vec::from_iter(puzzles.iter().map(|&(key, _)| key));
    let stale = state(store, ANN).version;
    commit(store, ANN, opening(1, &puzzles[0]));
    let meet = |version, keys| extended(store).meet(ANN, version, keys).unwrap();
    assert_eq!(meet(stale, &keys), Applied::LostRace);
    assert_eq!(meet(stale + 1, &keys[..2]), Applied::Committed);
    assert_eq!(meet(stale + 2, &keys[1..2]), Applied::Committed);

    let mut seen = store.seen_keys(ANN).unwrap();
    seen.sort_unstable();
    assert_eq!(seen, keys[..2]);
    let is_unseen = |account, key| store.unseen_puzzle(account, key).unwrap().is_some();
    assert!(!is_unseen(ANN, keys[1]) && is_unseen(ANN, keys[2]) && is_unseen(BEN, keys[1]));
    let first = |account, player| extended(store).first_unmet(account, &keys, player).unwrap();
    let color = puzzles[2].1.player_color();
    assert_eq!(first(ANN, None).as_ref(), Some(&puzzles[2]));
    assert_eq!(first(BEN, Some(color)).as_ref(), Some(&puzzles[0]));
    assert_eq!(first(BEN, Some(!color)), None);

    let retired = [puzzles[2].1.id().clone()];
    store.retire(&retired).unwrap();
    assert_eq!(first(ANN, None), None);
    assert_eq!(extended(store).served(&keys[1..]).unwrap(), puzzles[1..2]);
    assert_eq!(extended(store).puzzles(&retired).unwrap(), puzzles[2..]);
}
