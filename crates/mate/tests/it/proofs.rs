//! Both searches' proofs hold against every defence.

use std::collections::HashMap;
use std::fmt::Debug;
use std::time::Duration;

use tactica_chess::Position as Chess;
use tactica_mate::{Crew, Game, MAX_PLIES, Options, Outcome, Proof, Prover, Solver, Verdict};
use tactica_xiangqi::Position as Xiangqi;

use crate::{minimax, random};

/// Two rooks walk the king down: too long for the exact search's first turns.
const LADDER: &str = "8/8/8/3k4/8/8/8/RR2K3 w - -";

/// Plays out `proof`, and returns its plies.
fn verified<G: Game<Move: Debug> + Debug>(start: &G, proof: &Proof<G>, checks_only: bool) -> u32 {
    fn plies<G: Game + Debug>(
        position: &G,
        moves: &HashMap<u64, G::Move>,
        done: &mut HashMap<u64, Option<u32>>,
        checks_only: bool,
    ) -> u32 {
        let key = position.canonical_hash();
        if let Some(known) = done.get(&key) {
            return known.expect("a proof goes round in no circle");
        }
        done.insert(key, None);
        assert!(
            minimax::moves(position).contains(&moves[&key]),
            "{position:?}"
        );
        let next = position.after(moves[&key]);
        let replies = minimax::moves(&next);
        assert!(
            next.in_check() || !checks_only && !replies.is_empty(),
            "{next:?}"
        );
        let after = |&reply| 2 + plies(&next.after(reply), moves, done, checks_only);
        let longest = replies.iter().map(after).max().unwrap_or(1);
        done.insert(key, Some(longest));
        longest
    }
    let moves: HashMap<_, _> = proof
        .moves()
        .map(|(at, mv)| (at.canonical_hash(), mv))
        .collect();
    let mut done = HashMap::new();
    assert_eq!(
        plies(start, &moves, &mut done, checks_only),
        proof.plies(),
        "{start:?}"
    );
    assert_eq!(done.len(), proof.moves().count(), "{start:?}");

    let line = proof.line();
    let end = line.iter().fold(start.clone(), |at, &mv| at.after(mv));
    assert!(line.len() as u32 == proof.plies() && end.in_check() && !end.has_move());
    proof.plies()
}

/// Returns how many mates were proved that the exact search did not reach.
fn agree<G: Game<Move: Debug> + Debug>(
    positions: impl Iterator<Item = G>,
    checks_only: bool,
) -> usize {
    let options = Options::default().checks_only(checks_only).nodes(60_000);
    let mut solver = Solver::new(options);
    // The second is always short of room.
    let mut provers = [options, options.memory(100_000)].map(Prover::new);
    let (mut settled, mut beyond) = (0, 0);
    for position in positions {
        let verdict = solver.solve(&position, 41);
        if let Verdict::Mate(mate) = &verdict {
            let proof = solver.proof(&position, mate).unwrap();
            assert_eq!(verified(&position, &proof, checks_only), mate.plies);
            assert_eq!(proof.line()[0], mate.line[0]);
        }
        for prover in &mut provers {
            match (prover.prove(&position, 41), &verdict) {
                (
                    Outcome::Mate {
                        proof, shortest, ..
                    },
                    Verdict::Mate(mate),
                ) => {
                    let plies = verified(&position, &proof, checks_only);
                    assert!(
                        plies == mate.plies || plies > mate.plies && !shortest,
                        "{position:?}"
                    );
                    settled += usize::from(shortest);
                }
                (Outcome::Mate { proof, .. }, Verdict::Unknown) => {
                    assert!(verified(&position, &proof, checks_only) <= 41);
                    beyond += 1;
                }
                (Outcome::None, Verdict::None | Verdict::Unknown) | (Outcome::Unknown, _) => {}
                (outcome, _) => panic!("{position:?}: {outcome:?} against {verdict:?}"),
            }
        }
    }
    assert!(settled >= 20, "a poor sample: {settled}");
    beyond
}

#[test]
fn in_chess() {
    assert!(agree(random::chess(21).take(120), false) >= 20);
    agree(random::crowded(22).take(60), false);
    agree(random::chess(23).take(200), true);
}

#[test]
fn in_xiangqi() {
    assert!(agree(random::xiangqi(24).take(100), false) >= 5);
    agree(random::xiangqi(25).take(400), true);
}

#[test]
fn more_nodes_never_lengthen_a_mate_and_at_last_prove_it_shortest() {
    let position: Chess = "8/8/8/8/3k4/8/8/RR2K3 w - -".parse().unwrap();
    let Verdict::Mate(exact) = Solver::new(Options::default()).solve(&position, MAX_PLIES) else {
        panic!("two rooks mate");
    };
    let answers = [30_000, 300_000, u64::MAX].map(|nodes| {
        let mut prover = Prover::new(Options::default().nodes(nodes));
        let Outcome::Mate {
            proof, shortest, ..
        } = prover.prove(&position, MAX_PLIES)
        else {
            panic!("no mate in {nodes} nodes");
        };
        assert!(prover.nodes() <= nodes);
        (verified(&position, &proof, false), shortest)
    });
    assert!(answers.is_sorted_by(|a, b| a.0 >= b.0), "{answers:?}");
    assert!(!answers[0].1);
    assert_eq!(answers[2], (exact.plies, true));
}

#[test]
fn lines_that_all_repeat_are_no_proof_that_there_is_no_mate() {
    let mut prover = Prover::new(Options::default().nodes(200_000));
    let knight: Chess = "8/8/8/3k4/8/8/8/N3K3 w - -".parse().unwrap();
    assert!(matches!(prover.prove(&knight, MAX_PLIES), Outcome::Unknown));
    assert!(matches!(prover.prove(&knight, 7), Outcome::None));
    assert!(matches!(prover.prove(&knight, 0), Outcome::None));
    let mated: Chess = "R5k1/5ppp/8/8/8/8/8/4K3 b - -".parse().unwrap();
    assert!(matches!(prover.prove(&mated, MAX_PLIES), Outcome::None));
}

#[test]
fn time_stops_an_endless_search_in_the_least_memory() {
    let options = Options::default().time(Duration::from_millis(50)).memory(0);
    let outcome = Prover::new(options).prove_with(&Xiangqi::start(), MAX_PLIES, &Crew::new(3, 1));
    assert!(matches!(outcome, Outcome::Unknown));
}

#[test]
fn helpers_change_neither_the_length_nor_the_keys() {
    let position: Chess = "8/8/8/8/3k4/8/8/RR2K3 w - -".parse().unwrap();
    let mut solver = Solver::new(Options::default());
    let crew = Crew::new(4, 1);
    let verdicts = [
        solver.solve(&position, MAX_PLIES),
        solver.solve_with(&position, MAX_PLIES, &crew),
    ];
    let [Verdict::Mate(alone), Verdict::Mate(helped)] = verdicts else {
        panic!("{verdicts:?}");
    };
    assert_eq!((alone.plies, &alone.keys), (helped.plies, &helped.keys));
    let proof = solver.proof(&position, &helped).unwrap();
    assert_eq!(verified(&position, &proof, false), alone.plies);

    let outcome = Prover::new(Options::default()).prove_with(&position, MAX_PLIES, &crew);
    let Outcome::Mate {
        proof,
        shortest: true,
        ..
    } = outcome
    else {
        panic!("{outcome:?}");
    };
    assert_eq!(verified(&position, &proof, false), alone.plies);
}

#[test]
fn a_job_that_comes_free_joins_a_hard_position() {
    let position: Chess = Chess::default();
    let crew = Crew::new(2, 2);
    let mut solver = Solver::new(Options::default().nodes(2_000_000));
    solver.solve_with(&position, MAX_PLIES, &crew);
    assert_eq!(solver.nodes(), 2_000_000);
    assert!(crew.release());
    solver.solve_with(&position, MAX_PLIES, &crew);
    assert!(solver.nodes() > 2_000_000);
}

#[test]
fn a_used_prover_counts_like_a_new_one() {
    let position: Chess = LADDER.parse().unwrap();
    let [mut used, mut new] =
        [(); 2].map(|()| Prover::new(Options::default().nodes(200_000).memory(1 << 20)));
    used.prove(&Chess::default(), MAX_PLIES);
    let [first, second] =
        [&mut used, &mut new].map(|prover| match prover.prove(&position, MAX_PLIES) {
            Outcome::Mate { proof, .. } => proof.line(),
            outcome => panic!("{outcome:?}"),
        });
    assert_eq!(first, second);
}

#[test]
fn a_mate_of_another_position_has_no_proof() {
    let [morphy, other]: [Chess; 2] =
        ["kbK5/pp6/1P6/8/8/8/8/R7 w - -", LADDER].map(|fen| fen.parse().unwrap());
    let mut solver = Solver::new(Options::default());
    let Verdict::Mate(mate) = solver.solve(&morphy, 3) else {
        panic!("no mate");
    };
    assert!(solver.proof(&other, &mate).is_none());
}
