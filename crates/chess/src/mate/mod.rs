//! Chess as a game for the mate solver.

use shakmaty::{Bitboard, CastlingSide, Chess, Move, Position as _, Rank, Role, Square, attacks};
use tactica_mate::{Freedom, Game};

use crate::Position;

mod freedom;
mod glance;

/// The fifty-move rule and repetition play no part, as in composed problems.
impl Game for Position {
    type Move = Move;

    #[inline]
    fn position_hash(&self) -> u64 {
        hash(self, self.0.maybe_ep_square())
    }

    #[inline]
    fn canonical_hash(&self) -> u64 {
        hash(self, self.0.legal_ep_square())
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn has_move(&self) -> bool {
        king_can_step(&self.0) || !self.0.legal_moves().is_empty()
    }

    fn push_moves(&self, out: &mut Vec<Move>) {
        out.extend_from_slice(&self.0.legal_moves());
    }

    fn push_checks(&self, out: &mut Vec<Move>) {
        let chess = &self.0;
        let mut push_checks_among = |moves: &[Move]| {
            out.extend(moves.iter().filter(|&&mv| gives_check(self, mv)));
        };
        if chess.is_check() {
            return push_checks_among(&chess.legal_moves());
        }
        // The rare moves are tested one by one.
        if chess.castles().has_color(chess.turn()) {
            for side in CastlingSide::ALL {
                push_checks_among(&chess.castling_moves(side));
            }
        }
        if chess.maybe_ep_square().is_some() {
            push_checks_among(&chess.en_passant_moves());
        }
        if chess.our(Role::Pawn).intersects(promoting_rank(chess)) {
            push_checks_among(&chess.promotion_moves());
        }
        push_plain_checks(chess, out);
    }

    #[inline(always)]
    fn after(&self, mv: Move) -> Self {
        Self::after(self, mv)
    }

    fn is_surely_legal(&self, mv: Move) -> bool {
        let Move::Normal {
            role,
            from,
            capture,
            to,
            ..
        } = mv
        else {
            return false;
        };
        let (chess, board, piece) = (&self.0, self.board(), role.of(self.turn()));
        if !chess.our(role).contains(from)
            || board.piece_at(to) != capture.map(|role| role.of(!self.turn()))
        {
            return false;
        }
        let reach = match (role, capture) {
            (Role::Pawn, None) => pawn_steps(chess, from),
            _ => attacks::attacks(from, piece, board.occupied()),
        };
        let king = if role == Role::King {
            Some(to)
        } else {
            board.king_of(self.turn())
        };
        let occupied = board.occupied().without(from).with(to);
        reach.contains(to)
            && king.is_some_and(|king| {
                chess
                    .king_attackers(king, !self.turn(), occupied)
                    .without(to)
                    .is_empty()
            })
    }

    #[inline]
    fn is_surely_parried(&self, mv: Move, likely: Option<Move>) -> bool {
        glance::is_parried(&self.0, mv, likely)
    }

    #[inline]
    fn move_class(&self, mv: Move) -> usize {
        mv.from().map_or(0, usize::from) * 64 + usize::from(mv.to())
    }

    #[inline]
    fn gain(&self, mv: Move) -> i32 {
        let worth = |role: Option<Role>| [0, 1, 3, 3, 5, 9, 0][role.map_or(0, usize::from)];
        worth(mv.capture()) + worth(mv.promotion())
    }

    #[inline]
    fn freedom(&self) -> Freedom {
        freedom::of(&self.0)
    }

    #[inline]
    fn flights(&self) -> u32 {
        freedom::king_steps(&self.0, !self.turn()).count() as u32
    }
}

/// Mixing nine words is several times cheaper than a Zobrist hash of every man.
#[inline]
fn hash(position: &Position, en_passant: Option<Square>) -> u64 {
    let board = position.board();
    let en_passant = en_passant.map_or(0, |square| 1 << square as u32);
    let words = [
        board.white().0,
        board.pawns().0,
        board.knights().0,
        board.bishops().0,
        board.rooks().0,
        board.queens().0,
        board.kings().0,
        position.0.castles().castling_rights().0 | en_passant,
        position.turn() as u64,
    ];
    words
        .into_iter()
        .zip(1_u64..)
        .fold(0, |key, (word, place)| {
            let mut word = word.wrapping_add(place.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            key ^ word ^ (word >> 31)
        })
}

#[inline]
fn gives_check(position: &Position, mv: Move) -> bool {
    let (board, turn) = (position.board(), position.turn());
    let (
        Move::Normal {
            role,
            from,
            to,
            promotion,
            ..
        },
        Some(target),
    ) = (mv, board.king_of(!turn))
    else {
        return position.after(mv).is_check();
    };
    let occupied = board.occupied().without(from).with(to);
    attacks::attacks(to, promotion.unwrap_or(role).of(turn), occupied).contains(target)
        || attacks::ray(target, from).any()
            && position
                .0
                .king_attackers(target, turn, occupied)
                .without(from)
                .any()
}

fn promoting_rank(chess: &Chess) -> Bitboard {
    chess.turn().relative_rank(Rank::Seventh).into()
}

fn pawn_steps(chess: &Chess, from: Square) -> Bitboard {
    let (forward, empty) = (chess.turn().fold_wb(8, -8), !chess.board().occupied());
    let step = Bitboard::from(from).shift(forward) & empty;
    step | (step & chess.turn().relative_rank(Rank::Third)).shift(forward) & empty
}

fn king_can_step(chess: &Chess) -> bool {
    chess.our(Role::King).into_iter().any(|king| {
        let mut steps = (attacks::king_attacks(king) & !chess.us()).into_iter();
        steps.any(|to| is_safe_step(chess, king, to))
    })
}

fn is_safe_step(chess: &Chess, king: Square, to: Square) -> bool {
    let occupied = chess.board().occupied().without(king);
    chess.king_attackers(to, !chess.turn(), occupied).is_empty()
}

/// The men that stand alone between `king` and a slider among `attackers`.
fn shields(chess: &Chess, king: Square, attackers: Bitboard) -> Bitboard {
    let board = chess.board();
    let snipers = attacks::rook_attacks(king, Bitboard::EMPTY) & board.rooks_and_queens()
        | attacks::bishop_attacks(king, Bitboard::EMPTY) & board.bishops_and_queens();
    (snipers & attackers)
        .into_iter()
        .map(|sniper| attacks::between(king, sniper) & board.occupied())
        .filter(|between| !between.more_than_one())
        .fold(Bitboard::EMPTY, |all, between| all | between)
}

/// The checks of a side that is not in check, but for castling, en passant and promotions.
fn push_plain_checks(chess: &Chess, out: &mut Vec<Move>) {
    let (board, turn) = (chess.board(), chess.turn());
    let (Some(king), Some(target)) = (board.king_of(turn), board.king_of(!turn)) else {
        return;
    };
    let (us, occupied) = (chess.us(), board.occupied());
    let pinned = shields(chess, king, chess.them());
    let uncovering = shields(chess, target, us);

    let mut push = |role: Role, from: Square, reach: Bitboard, posts: Bitboard| {
        let mut wanted = posts;
        if uncovering.contains(from) {
            wanted |= !attacks::ray(target, from);
        }
        if pinned.contains(from) {
            wanted &= attacks::ray(king, from);
        }
        for to in reach & wanted & !us {
            if role != Role::King || is_safe_step(chess, king, to) {
                let capture = board.role_at(to);
                out.push(Move::Normal {
                    role,
                    from,
                    capture,
                    to,
                    promotion: None,
                });
            }
        }
    };
    let straight = attacks::rook_attacks(target, occupied);
    let diagonal = attacks::bishop_attacks(target, occupied);
    for from in chess.our(Role::Queen) {
        push(
            Role::Queen,
            from,
            attacks::queen_attacks(from, occupied),
            straight | diagonal,
        );
    }
    for from in chess.our(Role::Rook) {
        push(
            Role::Rook,
            from,
            attacks::rook_attacks(from, occupied),
            straight,
        );
    }
    for from in chess.our(Role::Bishop) {
        push(
            Role::Bishop,
            from,
            attacks::bishop_attacks(from, occupied),
            diagonal,
        );
    }
    for from in chess.our(Role::Knight) {
        push(
            Role::Knight,
            from,
            attacks::knight_attacks(from),
            attacks::knight_attacks(target),
        );
    }
    let forward = turn.fold_wb(8, -8);
    let posts = attacks::pawn_attacks(!turn, target);
    // One step, two steps or a capture before a post; a wrap round the edge only adds candidates.
    let behind = posts.shift(-forward);
    let near = behind | behind.shift(-forward) | behind.shift(1) | behind.shift(-1);
    for from in chess.our(Role::Pawn) & (near | uncovering) & !promoting_rank(chess) {
        let reach = pawn_steps(chess, from) | attacks::pawn_attacks(turn, from) & chess.them();
        push(Role::Pawn, from, reach, posts);
    }
    push(
        Role::King,
        king,
        attacks::king_attacks(king),
        Bitboard::EMPTY,
    );
}
