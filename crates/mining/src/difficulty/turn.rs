//! Features of one of the Player's turns: the right Move, and how it stands among the others.

use tactica_chess::{Bitboard, Move, Position, Role, attacks};

use super::search::{MATE, best_forcing, exchange, follow_up, gain, glance, origin, settle, value};

/// How many numbers [`Turn::details`] holds.
pub(super) const DETAILS: usize = 56;
/// How many numbers [`Turn::hurdles`] holds.
pub(super) const HURDLES: usize = 22;

pub(super) struct Turn {
    /// Kept for the first turns and the last.
    pub(super) details: [i32; DETAILS],
    /// What makes a Move hard to find. These are added up over the whole line.
    pub(super) hurdles: [i32; HURDLES],
}

/// A legal Move as it looks at first sight.
struct Choice {
    played: Move,
    checks: bool,
    exchange: i32,
    glance: i32,
    /// For a check, what it wins with one more forcing Move.
    depth: i32,
    /// How much the Move catches the eye.
    appeal: i32,
}

impl Choice {
    fn of(position: &Position, played: Move, previous: Move) -> Self {
        let after = position.after(played);
        let (checks, glance) = (after.is_check(), glance(played, &after));
        let exchange = exchange(position, played);
        let appeal = 2 * glance.clamp(-6, 12)
            + 7 * i32::from(checks)
            + 3 * i32::from(played.is_capture())
            + gain(played).min(5)
            + 2 * i32::from(played.to() == previous.to())
            + advance(position, played).signum();
        let depth = if checks {
            follow_up(played, &after)
        } else {
            glance
        };
        Self {
            played,
            checks,
            exchange,
            glance,
            depth,
            appeal,
        }
    }
}

/// Ranks gained towards the opponent.
pub(super) fn advance(position: &Position, played: Move) -> i32 {
    let ranks = i32::from(played.to().rank()) - i32::from(origin(played).rank());
    position.turn().fold_wb(ranks, -ranks)
}

pub(super) fn role_number(role: Option<Role>) -> i32 {
    role.map_or(0, i32::from)
}

/// Four times the base-2 logarithm of `count + 1`, roughly.
fn log(count: i32) -> i32 {
    (i64::from(count) + 1).pow(4).ilog2() as i32
}

impl Turn {
    /// `previous` led to `position`, where `played` is right and `reply` answers it.
    pub(super) fn of(
        position: &Position,
        previous: Move,
        played: Move,
        reply: Option<Move>,
    ) -> Self {
        let right = Choice::of(position, played, previous);
        let others: Vec<Choice> = (position.legal_moves().into_iter())
            .filter(|&other| other != played)
            .map(|other| Choice::of(position, other, previous))
            .collect();
        let count =
            |test: &dyn Fn(&Choice) -> bool| others.iter().filter(|c| test(c)).count() as i32;
        let best = |score: fn(&Choice) -> i32| others.iter().map(score).max().unwrap_or(-MATE);

        let (solver, board) = (position.turn(), position.board());
        let after = position.after(played);
        let (from, to) = (origin(played), played.to());
        let king = board.king_of(!solver).unwrap_or(to);
        let attacked = after.board().attacks_from(to);
        let targets = attacked & after.board().by_color(!solver);
        let dearest = (targets & !board.kings())
            .into_iter()
            .filter_map(|s| board.role_at(s));
        let attackers = |square, side| {
            let board = after.board();
            board.attacks_to(square, side, board.occupied()).count() as i32
        };
        let danger = position
            .passed()
            .map_or(0, |passed| best_forcing(&passed, MATE));
        let threat = after
            .passed()
            .map_or(0, |passed| best_forcing(&passed, MATE));
        let replies = after.legal_moves();
        let their_best = settle(&after);
        let reply_glance = reply.map_or(0, |reply| glance(reply, &after.after(reply)));

        let forward = advance(position, played);
        let distance = from.distance(to) as i32;
        let is_quiet = !right.checks && gain(played) == 0;
        let more_appealing = count(&|c| c.appeal >= right.appeal);
        let better_at_a_glance = count(&|c| c.glance > right.glance);
        let as_good_deeper = count(&|c| c.depth >= right.depth);
        let safe_checks = count(&|c| c.checks && c.exchange >= 0);
        let winning_captures = count(&|c| c.played.is_capture() && c.exchange > 0);
        let same_square = count(&|c| c.played.to() == to);
        let checks_by_same_man = count(&|c| c.checks && origin(c.played) == from);
        let appeal_lead = right.appeal - best(|c| c.appeal);
        let taking_replies = replies.iter().filter(|r| r.to() == to).count() as i32;
        let is_recapture = to == previous.to();

        let details = [
            role_number(Some(played.role())),
            role_number(played.capture()),
            role_number(played.promotion()),
            right.checks.into(),
            position.is_check().into(),
            (after.checkers() & !Bitboard::from(to)).any().into(),
            is_recapture.into(),
            right.exchange,
            right.glance,
            right.depth,
            right.appeal,
            forward,
            distance,
            (from.file() != to.file() && from.rank() != to.rank()).into(),
            solver.relative_rank(from.rank()).into(),
            solver.relative_rank(to.rank()).into(),
            i32::from(to.file()).min(7 - i32::from(to.file())),
            to.distance(king) as i32,
            from.distance(king) as i32,
            to.distance(previous.to()) as i32,
            (attacked & attacks::king_attacks(king)).count() as i32,
            targets.count() as i32,
            dearest.map(value).max().unwrap_or(0),
            attackers(to, solver),
            attackers(to, !solver),
            board.attacks_to(from, !solver, board.occupied()).count() as i32,
            danger,
            threat,
            their_best,
            others.len() as i32,
            count(&|c| c.checks),
            safe_checks,
            count(&|c| c.played.is_capture()),
            winning_captures,
            same_square,
            checks_by_same_man,
            more_appealing,
            better_at_a_glance,
            as_good_deeper,
            count(&|c| c.glance >= 2),
            count(&|c| c.glance >= 0),
            best(|c| c.glance),
            best(|c| c.depth),
            best(|c| gain(c.played)),
            best(|c| c.appeal),
            appeal_lead,
            right.glance - best(|c| c.glance),
            right.depth - best(|c| c.depth),
            replies.len() as i32,
            taking_replies,
            role_number(reply.map(Move::role)),
            role_number(reply.and_then(Move::capture)),
            reply.is_some_and(|reply| reply.to() == to).into(),
            reply
                .is_some_and(|reply| after.after(reply).is_check())
                .into(),
            reply.map_or(0, |reply| exchange(&after, reply)),
            reply_glance,
        ];
        let hurdles = [
            log(more_appealing),
            log(better_at_a_glance),
            log(as_good_deeper),
            log(replies.len() as i32),
            log(others.len() as i32),
            (-appeal_lead).max(0),
            (8 - appeal_lead).clamp(0, 16),
            (-right.exchange).max(0),
            (-right.glance).clamp(0, 9),
            is_quiet.into(),
            (!right.checks).into(),
            (!played.is_capture()).into(),
            (forward < 0).into(),
            distance,
            safe_checks,
            winning_captures,
            same_square,
            checks_by_same_man,
            taking_replies,
            danger.min(10),
            position.is_check().into(),
            is_recapture.into(),
        ];
        Self { details, hurdles }
    }
}
