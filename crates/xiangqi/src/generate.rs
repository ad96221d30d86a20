//! Move generation: all moves, evasions and checks, without playing any.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::bits::{Bits, EVERYWHERE, Squares, bit, highest, is_single, lowest, without_lowest};
use crate::tables::{PATH, REACH};
use crate::{IllegalMove, Move, Position, Role, Side, Square};

/// What the side to move must respect to keep its general safe.
struct Guard {
    /// Enemy pieces lined up on the general, blocked or not.
    aimers: Bits,
    /// Where a piece must land to answer a check; everywhere if there is none.
    answers: Bits,
    /// The screen of a checking cannon, which may answer by leaving.
    screen: Bits,
}

impl Position {
    pub(crate) fn push_moves(&self, out: &mut Vec<Move>) {
        let _ = self.each_move(|mv| {
            out.push(mv);
            Continue(())
        });
    }

    pub(crate) fn has_move(&self) -> bool {
        self.each_move(|_| Break(())).is_break()
    }

    pub(crate) fn push_checks(&self, out: &mut Vec<Move>) {
        let _ = self.each_check(|mv| {
            out.push(mv);
            Continue(())
        });
    }

    /// Whether the general of `side` is in check, or faces the other.
    #[inline]
    pub(crate) fn is_attacked(&self, side: Side) -> bool {
        let general = self.general(side);
        self.hits(general, self.aimers(!side, general), self.occupied())
    }

    pub(crate) fn judge(&self, mv: Move) -> Result<(), IllegalMove> {
        let role = match self.piece_at(mv.from) {
            Some(piece) if piece.side == self.turn => piece.role,
            _ => return Err(IllegalMove::NoPiece(mv)),
        };
        let wanted = bit(mv.to) & !self.by_side[self.turn as usize];
        if self.reach(role, mv.from, wanted) == 0 {
            return Err(IllegalMove::Unreachable(mv, role));
        }
        let aimers = self.aimers(!self.turn, self.general(self.turn));
        if !self.is_safe(role, mv, aimers) {
            return Err(IllegalMove::LeavesCheck(mv));
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn general_steps(&self) -> impl Iterator<Item = Move> {
        let from = self.general(self.turn);
        Squares(self.reach(Role::General, from, !self.by_side[self.turn as usize]))
            .map(move |to| Move { from, to })
            .filter(|&mv| self.is_safe(Role::General, mv, 0))
    }

    #[inline(always)]
    pub(crate) fn each_move(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = self.by_side[self.turn as usize];
        self.general_steps().try_for_each(&mut visit)?;
        let guard = self.guard();
        // A macro, so that each role gets its own straight code.
        macro_rules! moves_of {
            ($($role:ident),*) => {$(
                for from in Squares(own & self.all(Role::$role)) {
                    for to in Squares(self.reach(Role::$role, from, guard.allows(from) & !own)) {
                        if self.is_safe(Role::$role, Move { from, to }, guard.aimers) {
                            visit(Move { from, to })?;
                        }
                    }
                }
            )*};
        }
        moves_of!(Advisor, Elephant, Chariot, Horse, Cannon, Soldier);
        Continue(())
    }

    #[inline(always)]
    pub(crate) fn each_check(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = self.by_side[self.turn as usize];
        let occupied = self.occupied();
        let target = self.general(!self.turn);
        let around = &REACH[target.index()];
        let paths = &PATH[target.index()];

        // Pieces that may uncover a check, and squares that give a cannon its screen.
        let aimers = self.aimers(self.turn, target) & !self.all(Role::General);
        let (mut uncovering, mut screening) = (0, 0);
        for aimer in Squares(aimers) {
            let path = paths[aimer.index()];
            let blockers = path & occupied;
            let spare = if self.all(Role::Cannon) & bit(aimer) == 0 {
                blockers
            } else if blockers == 0 {
                screening |= path;
                continue;
            } else {
                without_lowest(blockers)
            };
            if is_single(spare) {
                uncovering |= blockers & own;
            }
        }

        let guard = self.guard();
        macro_rules! checks_of {
            ($($role:ident from $posts:expr),*) => {$(
                for from in Squares(own & self.all(Role::$role)) {
                    let uncovers = uncovering & bit(from) != 0;
                    let mut wanted = if uncovers { !own } else { ($posts | screening) & !own };
                    if Role::$role != Role::General {
                        wanted &= guard.allows(from);
                    }
                    for to in Squares(self.reach(Role::$role, from, wanted)) {
                        let after = occupied ^ bit(from) | bit(to);
                        let direct = $posts & bit(to) != 0
                            && is_open(paths[to.index()] & after, Role::$role == Role::Cannon);
                        if (direct
                            || (uncovers || screening & bit(to) != 0)
                                && self.hits(target, aimers & !bit(from), after))
                            && self.is_safe(Role::$role, Move { from, to }, guard.aimers)
                        {
                            visit(Move { from, to })?;
                        }
                    }
                }
            )*};
        }
        checks_of!(
            Chariot from around.lines,
            Horse from around.steps[0][Role::Horse as usize],
            Cannon from around.lines,
            Soldier from around.soldier_posts[self.turn as usize]
        );
        if uncovering | screening != 0 {
            let nowhere: Bits = 0;
            checks_of!(Advisor from nowhere, Elephant from nowhere, General from nowhere);
        }
        Continue(())
    }

    /// The pieces of `side` that would attack a general on `target`, given the
    /// right number of pieces in their path.
    #[inline(always)]
    fn aimers(&self, side: Side, target: Square) -> Bits {
        let around = &REACH[target.index()];
        self.by_side[side as usize]
            & ((self.all(Role::Chariot) | self.all(Role::Cannon)) & around.lines
                | self.all(Role::General) & around.file
                | self.all(Role::Horse) & around.steps[0][Role::Horse as usize]
                | self.all(Role::Soldier) & around.soldier_posts[side as usize])
    }

    /// Whether one of `aimers` attacks `target` when `occupied` are the full squares.
    #[inline(always)]
    fn hits(&self, target: Square, aimers: Bits, occupied: Bits) -> bool {
        Squares(aimers).any(|aimer| {
            let blockers = PATH[target.index()][aimer.index()] & occupied;
            is_open(blockers, self.all(Role::Cannon) & bit(aimer) != 0)
        })
    }

    #[inline(always)]
    fn guard(&self) -> Guard {
        let general = self.general(self.turn);
        let mut guard = Guard {
            aimers: self.aimers(!self.turn, general),
            answers: EVERYWHERE,
            screen: 0,
        };
        for aimer in Squares(guard.aimers) {
            let path = PATH[general.index()][aimer.index()];
            let blockers = path & self.occupied();
            if is_open(blockers, self.all(Role::Cannon) & bit(aimer) != 0) {
                // One checker narrows the search enough; `is_safe` sees any other.
                guard.answers = path ^ blockers | bit(aimer);
                guard.screen = blockers;
                break;
            }
        }
        guard
    }

    /// Whether the mover's general is safe after `mv`. Unless it moves itself,
    /// `aimers` are the enemy pieces lined up on it.
    #[inline(always)]
    fn is_safe(&self, role: Role, mv: Move, aimers: Bits) -> bool {
        let (general, aimers) = match role {
            Role::General => (mv.to, self.aimers(!self.turn, mv.to)),
            _ => (self.general(self.turn), aimers & !bit(mv.to)),
        };
        !self.hits(general, aimers, self.occupied() ^ bit(mv.from) | bit(mv.to))
    }

    /// The squares among `wanted` that a piece of the side to move reaches.
    #[inline(always)]
    fn reach(&self, role: Role, from: Square, wanted: Bits) -> Bits {
        let around = &REACH[from.index()];
        let steps = around.steps[self.turn as usize][role as usize] & wanted;
        match role {
            Role::General | Role::Advisor | Role::Soldier => steps,
            Role::Horse | Role::Elephant => Squares(steps)
                .filter(|to| PATH[to.index()][from.index()] & self.occupied() == 0)
                .fold(0, |open, to| open | bit(to)),
            Role::Chariot | Role::Cannon if around.lines & wanted == 0 => 0,
            Role::Chariot | Role::Cannon => {
                slides(&around.rays, self.occupied(), role == Role::Cannon) & wanted
            }
        }
    }
}

impl Guard {
    #[inline(always)]
    fn allows(&self, from: Square) -> Bits {
        if self.screen & bit(from) == 0 {
            self.answers
        } else {
            EVERYWHERE
        }
    }
}

/// Whether an attack passes `blockers`: a cannon needs one, the others none.
#[inline(always)]
fn is_open(blockers: Bits, cannon: bool) -> bool {
    (without_lowest(blockers) == 0) & ((blockers != 0) == cannon)
}

/// Empty squares along the rays, and the piece that each ray could capture.
#[inline(always)]
fn slides(rays: &[Bits; 4], occupied: Bits, cannon: bool) -> Bits {
    let mut reached = 0;
    for ray in &rays[..2] {
        let blockers = ray & occupied;
        let first = lowest(blockers);
        reached |= ray & first.wrapping_sub(1);
        reached |= if cannon {
            lowest(blockers ^ first)
        } else {
            first
        };
    }
    for ray in &rays[2..] {
        let blockers = ray & occupied;
        let first = highest(blockers);
        reached |= ray & (first | Bits::from(first == 0)).wrapping_neg() ^ first;
        reached |= if cannon {
            highest(blockers ^ first)
        } else {
            first
        };
    }
    reached
}
