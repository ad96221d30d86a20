//! Seeing that a move does not mate in two, on bare bitboards.
//!
//! An exact search spends most of its time on that question. Whatever is rare
//! or doubtful is left to it: every answer here errs towards "it may mate".

use shakmaty::{Bitboard, Chess, Color, Move, Position as _, Role, Square, attacks};

/// Whether some reply to `mv` surely leaves no mate in one. `likely` is tried first.
#[inline]
pub(super) fn is_parried(chess: &Chess, mv: Move, likely: Option<Move>) -> bool {
    let Move::Normal {
        from,
        to,
        promotion: None,
        ..
    } = mv
    else {
        return false;
    };
    let men = Men::of(chess).after(from, to);
    let Some(king) = (men.kings & men.us).first() else {
        return false;
    };
    let may_castle = chess.castles().has_color(chess.turn());
    let holds = |from: Square, to: Square| {
        let next = men.after(from, to);
        let king = if from == king { to } else { king };
        next.attackers(king, next.occupied()).is_empty()
            && !(may_castle && castling_may_check(king, next.turn))
            && !next.may_mate(king)
    };
    if let Some(Move::Normal { from, to, .. }) = likely
        && men.us.contains(from)
        && men.reach(from).contains(to)
        && holds(from, to)
    {
        return true;
    }
    let takers = men.attackers(to, men.occupied()) & !men.kings & !men.promoting();
    takers.into_iter().any(|taker| holds(taker, to))
        || (attacks::king_attacks(king) & !men.us)
            .into_iter()
            .any(|step| holds(king, step))
}

fn castling_may_check(king: Square, castler: Color) -> bool {
    use shakmaty::File::{D, F};
    king.rank() == castler.backrank() || matches!(king.file(), D | F)
}

/// A board, seen by the side to move. Queens are both `diagonal` and `straight`.
#[derive(Clone, Copy)]
struct Men {
    us: Bitboard,
    them: Bitboard,
    pawns: Bitboard,
    knights: Bitboard,
    diagonal: Bitboard,
    straight: Bitboard,
    kings: Bitboard,
    turn: Color,
}

impl Men {
    #[inline(always)]
    fn of(chess: &Chess) -> Self {
        let board = chess.board();
        Self {
            us: chess.us(),
            them: chess.them(),
            pawns: board.pawns(),
            knights: board.knights(),
            diagonal: board.bishops_and_queens(),
            straight: board.rooks_and_queens(),
            kings: board.kings(),
            turn: chess.turn(),
        }
    }

    #[inline(always)]
    fn after(&self, from: Square, to: Square) -> Self {
        let rest = !Bitboard::from(from).with(to);
        let moved = |men: Bitboard| men & rest | Bitboard((men.0 >> from as u32 & 1) << to as u32);
        Self {
            us: self.them & rest,
            them: (self.us & rest).with(to),
            pawns: moved(self.pawns),
            knights: moved(self.knights),
            diagonal: moved(self.diagonal),
            straight: moved(self.straight),
            kings: moved(self.kings),
            turn: !self.turn,
        }
    }

    #[inline(always)]
    fn occupied(&self) -> Bitboard {
        self.us | self.them
    }

    #[inline(always)]
    fn promoting(&self) -> Bitboard {
        self.us & self.pawns & self.turn.relative_rank(shakmaty::Rank::Seventh)
    }

    /// Our men that attack `square`.
    #[inline(always)]
    fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.us & self.aiming(square, occupied, self.turn)
    }

    /// The men that would attack `square` if they were of `color`.
    #[inline(always)]
    fn aiming(&self, square: Square, occupied: Bitboard, color: Color) -> Bitboard {
        attacks::rook_attacks(square, occupied) & self.straight
            | attacks::bishop_attacks(square, occupied) & self.diagonal
            | attacks::knight_attacks(square) & self.knights
            | attacks::king_attacks(square) & self.kings
            | attacks::pawn_attacks(!color, square) & self.pawns
    }

    /// Where our man on `from` may go as a reply. A promotion, or a double step
    /// that might be taken en passant, is none.
    #[inline(always)]
    fn reach(&self, from: Square) -> Bitboard {
        if self.pawns.contains(from) {
            let step = Bitboard::from(from).shift(self.turn.fold_wb(8, -8)) & !self.occupied();
            return (step | attacks::pawn_attacks(self.turn, from) & self.them)
                & !Bitboard::BACKRANKS;
        }
        attacks::attacks(from, self.role(from).of(self.turn), self.occupied()) & !self.us
    }

    #[inline(always)]
    fn role(&self, square: Square) -> Role {
        match (
            self.diagonal.contains(square),
            self.straight.contains(square),
        ) {
            (true, true) => Role::Queen,
            (true, false) => Role::Bishop,
            (false, true) => Role::Rook,
            _ if self.knights.contains(square) => Role::Knight,
            _ if self.pawns.contains(square) => Role::Pawn,
            _ => Role::King,
        }
    }

    /// Whether one of our moves, castling and en passant aside, may mate the king on `target`.
    #[inline]
    fn may_mate(&self, target: Square) -> bool {
        let occupied = self.occupied();
        let (straight, diagonal) = (
            attacks::rook_attacks(target, occupied),
            attacks::bishop_attacks(target, occupied),
        );
        let snipers = self.us
            & (attacks::rook_attacks(target, Bitboard::EMPTY) & self.straight
                | attacks::bishop_attacks(target, Bitboard::EMPTY) & self.diagonal);
        let mut uncovering = Bitboard::EMPTY;
        for sniper in snipers {
            let between = attacks::between(target, sniper) & occupied;
            if !between.more_than_one() {
                uncovering |= between & self.us;
            }
        }
        let mut steps = None;
        let mut any_mates = |role: Role, from: Square, reach: Bitboard, posts: Bitboard| {
            let wanted = if uncovering.contains(from) {
                posts | !attacks::ray(target, from)
            } else {
                posts
            };
            (reach & wanted & !self.us).into_iter().any(|to| {
                let steps = *steps.get_or_insert_with(|| self.open_steps(target));
                self.may_be_mate(role, from, to, target, steps)
            })
        };
        for from in self.us & self.diagonal & self.straight {
            let reach = attacks::queen_attacks(from, occupied);
            if any_mates(Role::Queen, from, reach, straight | diagonal) {
                return true;
            }
        }
        for from in self.us & self.straight & !self.diagonal {
            if any_mates(
                Role::Rook,
                from,
                attacks::rook_attacks(from, occupied),
                straight,
            ) {
                return true;
            }
        }
        for from in self.us & self.diagonal & !self.straight {
            let reach = attacks::bishop_attacks(from, occupied);
            if any_mates(Role::Bishop, from, reach, diagonal) {
                return true;
            }
        }
        let knight_posts = attacks::knight_attacks(target);
        for from in self.us & self.knights {
            if any_mates(
                Role::Knight,
                from,
                attacks::knight_attacks(from),
                knight_posts,
            ) {
                return true;
            }
        }
        for from in uncovering & self.kings {
            if any_mates(
                Role::King,
                from,
                attacks::king_attacks(from),
                Bitboard::EMPTY,
            ) {
                return true;
            }
        }
        let forward = self.turn.fold_wb(8, -8);
        let posts = attacks::pawn_attacks(!self.turn, target);
        // A wrap round the edge only adds candidates.
        let behind = posts.shift(-forward);
        let near = behind | behind.shift(-forward) | behind.shift(1) | behind.shift(-1);
        (self.us & self.pawns & (near | uncovering | self.promoting()))
            .into_iter()
            .any(|from| {
                let step = Bitboard::from(from).shift(forward) & !occupied;
                let third = self.turn.relative_rank(shakmaty::Rank::Third);
                let reach = step
                    | (step & third).shift(forward) & !occupied
                    | attacks::pawn_attacks(self.turn, from) & self.them;
                if !self.promoting().contains(from) {
                    return any_mates(Role::Pawn, from, reach, posts);
                }
                // Where a rook or a bishop mates, so does a queen.
                let lines = attacks::queen_attacks(target, occupied.without(from));
                any_mates(Role::Queen, from, reach, lines)
                    || any_mates(Role::Knight, from, reach, knight_posts)
            })
    }

    /// The steps of their king that none of our men guards now.
    #[inline]
    fn open_steps(&self, target: Square) -> Bitboard {
        let occupied = self.occupied().without(target);
        let mut guarded = super::freedom::pawn_attacks(self.us & self.pawns, self.turn);
        for from in self.us & self.knights {
            guarded |= attacks::knight_attacks(from);
        }
        for from in self.us & self.diagonal {
            guarded |= attacks::bishop_attacks(from, occupied);
        }
        for from in self.us & self.straight {
            guarded |= attacks::rook_attacks(from, occupied);
        }
        for from in self.us & self.kings {
            guarded |= attacks::king_attacks(from);
        }
        attacks::king_attacks(target) & !self.them & !guarded
    }

    /// Whether the check by a man that lands on `to` as `role` may be mate.
    #[inline]
    fn may_be_mate(
        &self,
        role: Role,
        from: Square,
        to: Square,
        target: Square,
        steps: Bitboard,
    ) -> bool {
        let occupied = self.occupied().without(from).with(to);
        let (ours, theirs) = (self.us.without(from), self.them.without(to));
        let through = occupied.without(target);
        let covered = attacks::attacks(to, role.of(self.turn), through);
        let is_free = |step| (self.aiming(step, through, self.turn) & ours).is_empty();
        let free = attacks::king_attacks(target) & !theirs & !covered;
        if (free & steps).into_iter().any(is_free) {
            return false;
        }
        // Taking the checker answers a check that is not double.
        let others = |occupied| {
            ours & (attacks::rook_attacks(target, occupied) & self.straight
                | attacks::bishop_attacks(target, occupied) & self.diagonal)
        };
        let takers = self.aiming(to, occupied, !self.turn) & theirs & !self.kings;
        if takers
            .into_iter()
            .any(|taker| others(occupied.without(taker)).is_empty())
        {
            return false;
        }
        // The squares that the man has let go.
        let released = attacks::attacks(from, self.role(from).of(self.turn), through).with(from);
        if (free & !steps & (released | Bitboard::from(to)))
            .into_iter()
            .any(is_free)
        {
            return false;
        }
        let blockers = theirs & !self.kings & !self.pawns;
        let is_blocked = attacks::between(to, target).into_iter().any(|square| {
            (self.aiming(square, occupied, !self.turn) & blockers)
                .into_iter()
                .any(|blocker| others(occupied.without(blocker).with(square)).is_empty())
        });
        let own_king = if role == Role::King {
            Some(to)
        } else {
            (self.kings & self.us).first()
        };
        !is_blocked
            && own_king
                .is_some_and(|king| (self.aiming(king, occupied, !self.turn) & theirs).is_empty())
    }
}
