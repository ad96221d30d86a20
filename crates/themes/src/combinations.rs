//! Themes about how several Moves work together.

use tactica_chess::{Rank, Role};

use tactica_chess::material::balance;

use crate::{Line, line::Round, men::value};

pub(crate) fn attraction(line: &Line) -> bool {
    line.rounds().enumerate().any(|(index, round)| {
        let square = round.first.to;
        let lands_there = || (line.solver_moves().nth(index + 2)).is_some_and(|s| s.to == square);
        round.reply.to == square
            && round.next.attacks().contains(square)
            && match round.reply.role {
                Role::King => true,
                Role::Queen | Role::Rook => lands_there(),
                _ => false,
            }
    })
}

pub(crate) fn deflection(line: &Line) -> bool {
    line.rounds()
        .any(|round| lures(round) && pays_off(round) && drops_guard(round))
}

fn lures(round: Round<'_>) -> bool {
    let lure = round.first;
    let may_take = match lure.role {
        Role::Pawn => 0,
        Role::Knight | Role::Bishop => value(Role::Pawn),
        Role::Rook | Role::Queen => value(Role::Bishop),
        Role::King => value(Role::Rook),
    };
    (lure.after.checkers().any() || round.reply.to == lure.to)
        && lure.captured.map_or(0, value) <= may_take
}

fn pays_off(round: Round<'_>) -> bool {
    let payoff = round.next;
    (payoff.captured.is_some() && !payoff.is_en_passant || payoff.promotes)
        && payoff.to != round.first.to
        && payoff.to != round.reply.to
        && payoff.captured.map_or(0, value) <= value(payoff.role)
}

fn drops_guard(round: Round<'_>) -> bool {
    let (guard, payoff) = (round.reply, round.next);
    let guarded = guard.before.board().attacks_from(guard.from);
    let held_the_pawn =
        payoff.promotes && guard.from.file() == payoff.to.file() && guarded.contains(payoff.from);
    (guarded.contains(payoff.to) || held_the_pawn) && !guard.attacks().contains(payoff.to)
}

pub(crate) fn sacrifice(line: &Line) -> bool {
    let start = balance(line.start().board(), line.solver());
    line.rounds()
        .any(|round| balance(round.next.after.board(), line.solver()) <= start - 2)
        && !line.rounds().any(|round| round.reply.promotes)
}

pub(crate) fn quiet_move(line: &Line) -> bool {
    let solver = line.solver();
    line.solver_moves_but_last().any(|step| {
        let is_far_pawn =
            step.role == Role::Pawn && solver.relative_rank(step.to.rank()) >= Rank::Sixth;
        step.captured.is_none()
            && step.role != Role::King
            && !step.promotes
            && !is_far_pawn
            && step.before.checkers().is_empty()
            && step.after.checkers().is_empty()
            && (step.attacks() & step.after.board().by_color(!solver)).is_empty()
    })
}
