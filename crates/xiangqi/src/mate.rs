//! Xiangqi as the mate solver sees it.

use std::ops::ControlFlow::Continue;

use tactica_mate::{Freedom, Game};

use crate::bits::{Bits, bit};
use crate::{Move, Position};

impl Game for Position {
    type Move = Move;

    #[inline]
    fn position_hash(&self) -> u64 {
        self.key
    }

    fn in_check(&self) -> bool {
        self.is_check()
    }

    fn has_move(&self) -> bool {
        Position::has_move(self)
    }

    fn push_moves(&self, out: &mut Vec<Move>) {
        Position::push_moves(self, out);
    }

    fn push_checks(&self, out: &mut Vec<Move>) {
        Position::push_checks(self, out);
    }

    #[inline]
    fn after(&self, mv: Move) -> Self {
        self.play_unchecked(mv)
    }

    fn is_surely_legal(&self, mv: Move) -> bool {
        self.is_legal(mv)
    }

    #[inline]
    fn move_class(&self, mv: Move) -> usize {
        self.code_at(mv.from) * 90 + mv.to.index()
    }

    #[inline]
    fn gain(&self, mv: Move) -> i32 {
        // Nothing, then the roles in their order.
        [0, 0, 1, 1, 6, 10, 6, 4][self.code_at(mv.to) & 7]
    }

    #[inline]
    fn freedom(&self) -> Freedom {
        let (mut freedom, mut taken) = (Freedom::default(), 0);
        let general = self.general(self.turn);
        let _ = self.each_move(|mv| {
            freedom.king_moves += u32::from(mv.from == general);
            freedom.other_moves += u32::from(mv.from != general);
            if self.gain(mv) > 1 {
                taken |= bit(mv.to);
            }
            Continue(())
        });
        freedom.captures = Bits::count_ones(taken);
        freedom
    }

    #[inline]
    fn flights(&self) -> u32 {
        let mut passed = self.clone();
        passed.turn = !self.turn;
        passed.general_steps().count() as u32
    }
}
