//! Between the coach's types and their messages.

use tactica_chess::{Move, Position, Uci};
use tactica_coach::{Assessment, AssessmentVerdict, Drill, Goal, Grade, GradedMove, Status, Turn};
use tactica_engine::Score;
use tactica_proto::v1::{self as wire, ErrorReason};
use tactica_training::Language;

use crate::refusal::Refusal;
use crate::training::{from_wire, to_wire};

const ASSESSMENTS: [(Assessment, wire::Assessment); 5] = [
    (
        Assessment::WhiteClearlyBetter,
        wire::Assessment::WhiteClearlyBetter,
    ),
    (Assessment::WhiteBetter, wire::Assessment::WhiteBetter),
    (Assessment::Equal, wire::Assessment::Equal),
    (Assessment::BlackBetter, wire::Assessment::BlackBetter),
    (
        Assessment::BlackClearlyBetter,
        wire::Assessment::BlackClearlyBetter,
    ),
];

pub(super) fn read_fen(fen: &str) -> Result<Position, Refusal> {
    if fen.trim().is_empty() {
        return Ok(Position::default());
    }
    fen.parse()
        .map_err(|cause| Refusal::invalid_field("fen", cause))
}

pub(super) fn read_move(position: &Position, uci: &str) -> Result<Move, Refusal> {
    position
        .legal(from_wire::uci(uci)?)
        .map_err(|cause| Refusal::new(ErrorReason::IllegalMove, cause))
}

pub(super) fn read_line(moves: &[String]) -> Result<Vec<Uci>, Refusal> {
    from_wire::line_up_to(moves, Drill::MAX_LINE)
}

pub(super) fn read_assessment(number: i32) -> Result<Assessment, Refusal> {
    let found = ASSESSMENTS
        .iter()
        .find(|(_, wire)| i32::from(*wire) == number);
    found
        .map(|&(assessment, _)| assessment)
        .ok_or_else(|| Refusal::invalid_field("assessment", "say who stands better"))
}

pub(super) fn assessment(assessment: Assessment) -> wire::Assessment {
    let found = ASSESSMENTS.iter().find(|(own, _)| *own == assessment);
    found.map_or(wire::Assessment::Unspecified, |&(_, wire)| wire)
}

pub(super) fn verdict(verdict: AssessmentVerdict) -> wire::AssessmentVerdict {
    match verdict {
        AssessmentVerdict::Right => wire::AssessmentVerdict::Right,
        AssessmentVerdict::Close => wire::AssessmentVerdict::Close,
        AssessmentVerdict::Wrong => wire::AssessmentVerdict::Wrong,
    }
}

pub(super) fn board(position: &Position) -> wire::CoachBoard {
    let mut legal: Vec<Uci> = position.legal_moves().into_iter().map(Uci::from).collect();
    legal.sort_unstable();
    wire::CoachBoard {
        fen: position.fen(),
        turn: to_wire::color(position.turn()).into(),
        legal_moves: to_wire::moves(&legal),
        checked_king: to_wire::checked_king(position),
    }
}

pub(super) fn step(before: &Position, played: Move) -> wire::Step {
    let after = before.after(played);
    wire::Step {
        uci: Uci::from(played).to_string(),
        san: before.san(played),
        fen: after.fen(),
        checked_king: to_wire::checked_king(&after),
    }
}

pub(super) fn steps(start: &Position, moves: impl IntoIterator<Item = Move>) -> Vec<wire::Step> {
    let mut position = start.clone();
    let steps = moves.into_iter().map(|played| {
        let step = step(&position, played);
        position.play(played);
        step
    });
    steps.collect()
}

pub(super) fn graded(before: &Position, graded: GradedMove) -> wire::GradedMove {
    let grade = match graded.grade {
        Grade::Best => wire::Grade::Best,
        Grade::Excellent => wire::Grade::Excellent,
        Grade::Good => wire::Grade::Good,
        Grade::Inaccuracy => wire::Grade::Inaccuracy,
        Grade::Mistake => wire::Grade::Mistake,
        Grade::Blunder => wire::Grade::Blunder,
    };
    let white = before
        .turn()
        .fold_wb(graded.score, graded.score.for_opponent());
    let score = match white {
        Score::Centipawns(cp) => wire::evaluation::Score::Centipawns(cp),
        Score::MateIn(moves) => wire::evaluation::Score::MateIn(moves.into()),
        Score::MatedIn(moves) => wire::evaluation::Score::MateIn(-i32::from(moves)),
    };
    wire::GradedMove {
        step: Some(step(before, graded.played)),
        grade: grade.into(),
        win_percent_lost: graded.lost,
        evaluation: Some(wire::Evaluation {
            score: Some(score),
            white_win_percent: white.win_percent(),
        }),
    }
}

pub(super) fn drill(drill: &Drill, language: Language) -> wire::Drill {
    let text = drill.text(language);
    let goal = match drill.goal {
        Goal::Win => wire::DrillGoal::Win,
        Goal::Draw => wire::DrillGoal::Draw,
    };
    wire::Drill {
        id: drill.id.into(),
        title: text.title.into(),
        method: text.method.into(),
        goal: goal.into(),
        board: Some(board(&drill.start())),
    }
}

pub(super) fn turn(turn: Turn) -> wire::PlayDrillMoveResponse {
    let after = turn.before.after(turn.played);
    let mut now = board(
        &turn
            .reply
            .map_or_else(|| after.clone(), |reply| after.after(reply)),
    );
    if turn.status != Status::Playing {
        now.legal_moves.clear();
    }
    let (status, slip) = match turn.status {
        Status::Playing => (wire::DrillStatus::Playing, None),
        Status::Achieved => (wire::DrillStatus::Achieved, None),
        Status::Slipped(slip) => (wire::DrillStatus::Slipped, Some(slip)),
    };
    wire::PlayDrillMoveResponse {
        status: status.into(),
        played: Some(step(&turn.before, turn.played)),
        reply: turn.reply.map(|reply| step(&after, reply)),
        board: Some(now),
        slip: slip.map(|slip| wire::DrillSlip {
            move_number: to_wire::count(slip.number),
            played: Some(step(&slip.before, slip.played)),
            better: slip.better.map(|better| step(&slip.before, better)),
            board: Some(board(&slip.before)),
        }),
    }
}
