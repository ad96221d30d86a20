//! The depth-bounded AND/OR search. Depths here count the attacker's moves.
//!
//! Proving a mate the shortest is mostly proving escapes from all the others,
//! so the effort goes into finding the defence with the cheapest proof.

use std::ops::Range;

use crate::budget::{Budget, OutOfBudget};
use crate::order::{Order, Side};
use crate::table::{FOREVER, Table};
use crate::{Game, Options};

/// From this depth up, it pays to play each answer to a check before ranking it.
const LOOK_AHEAD_DEPTH: u8 = 3;

/// From this depth up, a hard search ranks every defence by the moves that it leaves.
const WEIGHING_DEPTH: u8 = 3;

/// From this depth up, each helper starts with another move.
const PARTING_DEPTH: u8 = 4;

/// A proved fact, which may be stronger than what was asked.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    /// The attacker mates within this many moves.
    Mate(u8),
    /// The attacker cannot mate within this many moves.
    Safe(u8),
}

/// A proof, and the move that decided it, if one did.
type Finding<M> = Result<(Fact, Option<M>), OutOfBudget>;

pub(crate) struct Search<G: Game> {
    pub(crate) options: Options,
    pub(crate) budget: Budget,
    /// Whether to take the ways that pay only in a long search with every move allowed.
    pub(crate) is_hard: bool,
    /// A helper's number, or 0.
    pub(crate) seat: u8,
    table: Table<G::Move>,
    order: Order<G>,
    /// At each depth, the last escape of a defender who was not in check.
    killers: [Option<G::Move>; 256],
}

impl<G: Game> Search<G> {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            options,
            budget: Budget::starting_now(&options),
            is_hard: false,
            seat: 0,
            table: Table::new(options.memory),
            order: Order::new(),
            killers: [None; 256],
        }
    }

    pub(crate) fn restart(&mut self) {
        self.budget = Budget::starting_now(&self.options);
        self.is_hard = false;
        self.table.clear();
        self.order.clear();
        self.killers = [None; 256];
    }

    /// Drops the path of a search that its budget cut short.
    pub(crate) fn resume(&mut self) {
        self.order.moves.clear();
    }

    /// The moves that the attacker may play.
    pub(crate) fn attacks(&self, position: &G) -> Vec<G::Move> {
        let mut moves = Vec::new();
        if self.options.checks_only {
            position.push_checks(&mut moves);
        } else {
            position.push_moves(&mut moves);
        }
        moves
    }

    /// A move that mates within `depth` moves, 1 or more.
    pub(crate) fn any_key(
        &mut self,
        position: &G,
        depth: u8,
    ) -> Result<Option<G::Move>, OutOfBudget> {
        let mut moves = self.attacks(position);
        let known = self.best(position, Side::Attacker);
        moves.sort_by_key(|&mv| Some(mv) != known);
        for mv in moves {
            if let Fact::Mate(_) = self.defend(&position.after(mv), depth - 1)? {
                return Ok(Some(mv));
            }
        }
        Ok(None)
    }

    /// The move that last succeeded in `position`, if it is still known.
    pub(crate) fn best(&self, position: &G, side: Side) -> Option<G::Move> {
        self.table.get(key(position, side))?.best
    }

    /// Can the side to move mate within `depth` moves, 1 or more?
    pub(crate) fn attack(&mut self, position: &G, depth: u8) -> Result<Fact, OutOfBudget> {
        self.budget.spend()?;
        if depth == 1 {
            return self.mate_in_one(position);
        }
        self.through_table(key(position, Side::Attacker), depth, |search, _| {
            if depth == 2 && search.is_hard && !search.options.checks_only {
                search.find_mate_in_two(position)
            } else {
                search.find_attack(position, depth)
            }
        })
    }

    /// Is the side to move mated within `depth` more moves of the other?
    pub(crate) fn defend(&mut self, position: &G, depth: u8) -> Result<Fact, OutOfBudget> {
        self.budget.spend()?;
        if depth == 0 {
            let mated = position.in_check() && !position.has_move();
            return Ok(if mated { Fact::Mate(0) } else { Fact::Safe(0) });
        }
        if depth == 1 && !self.options.checks_only {
            // These are most of the nodes, and each costs less than a cache miss.
            return Ok(self.find_escape(position, depth, None)?.0);
        }
        self.through_table(key(position, Side::Defender), depth, |search, best| {
            if depth >= WEIGHING_DEPTH && search.is_hard && !search.options.checks_only {
                search.find_cheap_escape(position, depth, best)
            } else {
                search.find_escape(position, depth, best)
            }
        })
    }

    /// Answers from the table, or else stores what `find` proves. `find` is
    /// given the move that last succeeded.
    #[inline(always)]
    fn through_table(
        &mut self,
        key: u64,
        depth: u8,
        find: impl FnOnce(&mut Self, Option<G::Move>) -> Finding<G::Move>,
    ) -> Result<Fact, OutOfBudget> {
        let known = match self.table.get(key) {
            Some(entry) if entry.mate <= depth => return Ok(Fact::Mate(entry.mate)),
            Some(entry) if entry.safe >= depth => return Ok(Fact::Safe(entry.safe)),
            entry => entry.and_then(|entry| entry.best),
        };
        if let Some(fact) = (self.budget.team.as_ref()).and_then(|team| team.fact(key, depth)) {
            return Ok(fact);
        }
        let before = self.budget.spent;
        let (proof, best) = find(self, known)?;
        let entry = self.table.entry(key, self.budget.spent - before);
        match proof {
            Fact::Mate(moves) => entry.mate = entry.mate.min(moves),
            Fact::Safe(moves) => entry.safe = entry.safe.max(moves),
        }
        entry.best = best.or(entry.best);
        if let Some(team) = &self.budget.team {
            team.post(key, entry.safe, entry.mate);
        }
        Ok(proof)
    }

    #[inline(always)]
    fn find_attack(&mut self, position: &G, depth: u8) -> Finding<G::Move> {
        let moves = self.order.push(position, self.options.checks_only);
        self.order.rank(position, moves.clone(), Side::Attacker);
        if !self.options.checks_only && depth > 2 {
            self.order.favour_checks(position, moves.clone());
        }
        if self.seat > 0 && depth >= PARTING_DEPTH {
            let salt = position.position_hash().wrapping_mul(u64::from(self.seat));
            self.order.rotate(moves.clone(), (salt >> 48) as usize);
        }
        let mut safe = FOREVER;
        for index in moves.clone() {
            let mv = self.order.pick(index, moves.end);
            match self.defend(&position.after(mv), depth - 1)? {
                Fact::Mate(left) => {
                    self.order.learn(position, mv, Side::Attacker, true);
                    self.order.pop(&moves);
                    return Ok((Fact::Mate(left + 1), Some(mv)));
                }
                Fact::Safe(left) => safe = safe.min(left.saturating_add(1)),
            }
        }
        self.order.pop(&moves);
        Ok((Fact::Safe(safe), None))
    }

    /// Nearly every move fails, so none is ranked, and few are played.
    fn find_mate_in_two(&mut self, position: &G) -> Finding<G::Move> {
        let moves = self.order.push(position, false);
        let mut finding = (Fact::Safe(if moves.is_empty() { FOREVER } else { 2 }), None);
        for index in moves.clone() {
            let mv = self.order.moves[index];
            self.budget.spend()?;
            if !position.is_surely_parried(mv, self.killers[1])
                && let Fact::Mate(left) = self.defend(&position.after(mv), 1)?
            {
                finding = (Fact::Mate(left + 1), Some(mv));
                break;
            }
        }
        self.order.pop(&moves);
        Ok(finding)
    }

    /// Cheaper than a look at the table.
    #[inline(always)]
    fn mate_in_one(&mut self, position: &G) -> Result<Fact, OutOfBudget> {
        let checks = self.order.push(position, true);
        let is_spent = self.options.checks_only && checks.is_empty();
        let mut proof = Fact::Safe(if is_spent { FOREVER } else { 1 });
        for &mv in &self.order.moves[checks.clone()] {
            self.budget.spend()?;
            if !position.after(mv).has_move() {
                proof = Fact::Mate(1);
                break;
            }
        }
        self.order.pop(&checks);
        Ok(proof)
    }

    /// Tries likely escapes first, in stages that are cheap to generate. Only the
    /// last stage, which has every move, can prove a mate.
    fn find_escape(&mut self, position: &G, depth: u8, known: Option<G::Move>) -> Finding<G::Move> {
        if let Some(mv) = known
            && let proof @ Fact::Safe(_) = self.attack(&position.after(mv), depth)?
        {
            return Ok((proof, known));
        }
        let in_check = self.options.checks_only || position.in_check();
        if !in_check {
            // A check leaves the attacker a few moves instead of dozens.
            let checks = self.order.push(position, true);
            self.order.rank(position, checks.clone(), Side::Defender);
            if let escape @ (Fact::Safe(_), _) = self.try_replies(position, depth, checks)? {
                return Ok(escape);
            }
            if let Some(mv) =
                self.killers[usize::from(depth)].filter(|&mv| position.is_surely_legal(mv))
                && let proof @ Fact::Safe(_) = self.attack(&position.after(mv), depth)?
            {
                return Ok((proof, Some(mv)));
            }
        }
        let replies = self.order.push(position, false);
        if replies.is_empty() && !position.in_check() {
            return Ok((Fact::Safe(FOREVER), None));
        }
        self.order.rank(position, replies.clone(), Side::Defender);
        if in_check && depth >= LOOK_AHEAD_DEPTH && replies.len() > 1 {
            for index in replies.clone() {
                self.budget.spend()?;
                self.order
                    .weigh_attacks_left(position, index, self.options.checks_only);
            }
        }
        let (proof, best) = self.try_replies(position, depth, replies)?;
        if !in_check && best.is_some() {
            self.killers[usize::from(depth)] = best;
        }
        Ok((proof, best))
    }

    /// Plays every reply before trying any, to start with the one that leaves the attacker least.
    fn find_cheap_escape(
        &mut self,
        position: &G,
        depth: u8,
        known: Option<G::Move>,
    ) -> Finding<G::Move> {
        let replies = self.order.push(position, false);
        let in_check = position.in_check();
        if replies.is_empty() && !in_check {
            return Ok((Fact::Safe(FOREVER), None));
        }
        self.order.rank(position, replies.clone(), Side::Defender);
        for index in replies.clone().filter(|_| replies.len() > 1) {
            self.budget.spend()?;
            let mv = self.order.moves[index];
            let next = position.after(mv);
            let entry = self.table.get(key(&next, Side::Attacker));
            let safe = entry.map_or(0, |entry| entry.safe);
            if safe >= depth {
                self.order.pop(&replies);
                return Ok((Fact::Safe(safe), Some(mv)));
            }
            let signs = [
                known == Some(mv),
                safe == depth - 1,
                self.killers[usize::from(depth)] == Some(mv),
                next.in_check(),
            ];
            let signs = signs.into_iter().filter(|&sign| sign).count();
            self.order.weigh_freedom(&next, index, signs);
        }
        let (fact, best) = self.try_replies(position, depth, replies)?;
        if !in_check && best.is_some() {
            self.killers[usize::from(depth)] = best;
        }
        Ok((fact, best))
    }

    /// The first of the ranked `replies` that escapes, or else the longest mate. Pops them.
    #[inline(always)]
    fn try_replies(&mut self, position: &G, depth: u8, replies: Range<usize>) -> Finding<G::Move> {
        let mut longest = 0;
        for index in replies.clone() {
            let mv = self.order.pick(index, replies.end);
            let proof = self.attack(&position.after(mv), depth)?;
            self.order
                .learn(position, mv, Side::Defender, matches!(proof, Fact::Safe(_)));
            let Fact::Mate(moves) = proof else {
                self.order.pop(&replies);
                return Ok((proof, Some(mv)));
            };
            longest = longest.max(moves);
        }
        self.order.pop(&replies);
        Ok((Fact::Mate(longest), None))
    }
}

/// The same position may come up with the roles swapped, and is then another question.
#[inline(always)]
fn key(position: &impl Game, side: Side) -> u64 {
    match side {
        Side::Attacker => position.position_hash(),
        Side::Defender => !position.position_hash(),
    }
}
