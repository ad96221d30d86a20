//! `tactica placement` and `PlacementService`.

use serde_json::json;
use tactica_placement::{Day, Generator};
use tactica_proto::v1::placement_service_client::PlacementServiceClient;
use tactica_proto::v1::*;
use tonic::{Status, transport::Channel};

use crate::harness::{Backend, Server, TestDb, block_on, invalid_field, refused, run, tactica};

/// Long past, whatever this machine's clock says.
const DATE: &str = "2020-01-05";

fn placement(arguments: &str) -> crate::harness::Output {
    run(tactica().arg("placement").args(arguments.split(' ')))
}

#[test]
fn json_has_a_line_a_day_and_the_solution_only_when_asked() {
    let days = placement("--date 2026-01-05 --days 7 --json")
        .exits(0)
        .json_lines();
    let sizes: Vec<_> = days
        .iter()
        .map(|day| day["squares"].as_array().unwrap().len())
        .collect();
    assert_eq!(sizes, [6, 7, 8, 9, 10, 11, 12]);
    let mut monday = json!({
        "date": "2026-01-05",
        "pieces": ["k", "Q", "R", "N"],
        "squares": ["b8", "d5", "d8", "g5", "g8", "h4"],
    });
    assert_eq!(days[0], monday);
    assert_eq!(days[6]["date"], "2026-01-11");

    monday["solution"] = json!({"d8": "k", "b8": "Q", "d5": "R", "g8": "N"});
    assert_eq!(
        placement("--date 2026-01-05 --json --reveal")
            .exits(0)
            .json(),
        monday
    );
    assert_eq!(placement("--json").exits(0).json()["pieces"][0], "k");
}

#[test]
fn the_drawing_marks_the_squares_and_shows_pieces_only_when_asked() {
    let marks = |arguments| {
        let text = placement(arguments).exits(0).stdout;
        let ranks = text
            .lines()
            .filter(|line| line.starts_with("  ") && !line.contains('h'));
        let mut marks: Vec<_> = ranks.flat_map(|rank| rank[3..].chars()).collect();
        marks.retain(|mark| !" .".contains(*mark));
        marks.sort();
        (String::from_iter(marks), text.contains("Solution"))
    };
    assert_eq!(marks("--date 2026-01-05"), ("******".into(), false));
    assert_eq!(marks("--date 2026-01-05 --reveal"), ("**NQRk".into(), true));
}

#[test]
fn bad_dates_and_counts_are_refused() {
    placement("--date 14/03/2026").exits(2).says("YYYY-MM-DD");
    placement("--date 2026-02-30").exits(2).says("no such day");
    placement("--days 0").exits(2).says("1..=36525");
    let past_the_end = placement("--date 9999-12-31 --days 2")
        .exits(1)
        .says("9999-12-31");
    assert_eq!(past_the_end.stdout, "");
}

/// A caller with no Session.
struct Visitor(PlacementServiceClient<Channel>);

impl Visitor {
    fn of(server: &Server) -> Self {
        Self(PlacementServiceClient::new(server.channel()))
    }

    async fn puzzle(&mut self, date: &str) -> Result<GetPlacementPuzzleResponse, Status> {
        let request = GetPlacementPuzzleRequest { date: date.into() };
        Ok(self.0.get_placement_puzzle(request).await?.into_inner())
    }

    /// `arrangement` is like `k:a1 R:h1`.
    async fn check(
        &mut self,
        date: &str,
        arrangement: &str,
    ) -> Result<CheckArrangementResponse, Status> {
        let arrangement = (arrangement
            .split_whitespace()
            .map(|at| at.split_once(':').unwrap()))
        .map(|(piece, square)| Placement {
            piece: piece.into(),
            square: square.into(),
        })
        .collect();
        let request = CheckArrangementRequest {
            date: date.into(),
            arrangement,
        };
        Ok(self.0.check_arrangement(request).await?.into_inner())
    }

    async fn hint(&mut self, date: &str) -> Result<String, Status> {
        let answer = self
            .0
            .get_placement_hint(GetPlacementHintRequest { date: date.into() })
            .await?;
        Ok(text(answer.into_inner().hint))
    }

    async fn solution(&mut self, date: &str) -> Result<String, Status> {
        let answer = self
            .0
            .get_placement_solution(GetPlacementSolutionRequest { date: date.into() })
            .await?;
        Ok(text(answer.into_inner().solution))
    }
}

fn text(placements: impl IntoIterator<Item = Placement>) -> String {
    let each = placements
        .into_iter()
        .map(|at| format!("{}:{}", at.piece, at.square));
    each.collect::<Vec<_>>().join(" ")
}

fn solution_of(generator: &Generator, date: &str) -> String {
    let solution = generator.puzzle(date.parse().unwrap()).solution();
    solution
        .map(|at| format!("{}:{}", at.piece.letter(), at.square))
        .join(" ")
}

fn visiting(flags: &[&str], test: impl AsyncFnOnce(Visitor)) {
    let db = TestDb::new(Backend::Sqlite).unwrap();
    let server = Server::spawn(Server::command(&db).arg("--no-sample").args(flags));
    block_on(async { test(Visitor::of(&server)).await });
    assert!(!server.log().contains("pepper"));
}

#[test]
fn an_arrangement_is_judged_and_explained() {
    visiting(&[], async |mut visitor| {
        let puzzle = visitor.puzzle(DATE).await.unwrap();
        let printed = placement(&format!("--date {DATE} --json")).json();
        assert_eq!(
            json!({"date": puzzle.date, "pieces": puzzle.pieces, "squares": puzzle.squares}),
            printed
        );
        assert!(puzzle.solution_available);

        let solution = visitor.solution(DATE).await.unwrap();
        assert_eq!(solution, "k:h4 R:g4 B:e2 N:f4");
        for _ in 0..2 {
            assert_eq!(visitor.hint(DATE).await.unwrap(), solution[..4]);
        }
        let answer = |verdict: ArrangementVerdict, lists: [&str; 3]| {
            let [checkers, flights, captures] =
                lists.map(|list| list.split_whitespace().map(String::from).collect());
            CheckArrangementResponse {
                verdict: verdict.into(),
                checkers,
                flights,
                captures,
            }
        };
        for (arrangement, expected) in [
            (&*solution, answer(ArrangementVerdict::Mate, ["", "", ""])),
            (
                "k:b1 R:g4 B:e2 N:f4",
                answer(ArrangementVerdict::NoCheck, ["", "", ""]),
            ),
            (
                "N:g1 B:a6 R:g4 k:h4",
                answer(ArrangementVerdict::Escape, ["g4", "h5", "g4"]),
            ),
        ] {
            assert_eq!(visitor.check(DATE, arrangement).await.unwrap(), expected);
        }

        for (arrangement, field, cause) in [
            ("k:h4 R:g4 B:e2", "arrangement", "a knight is missing"),
            (
                "k:h4 R:g4 B:e2 R:f4",
                "arrangement",
                "a rook is placed twice",
            ),
            ("k:h4 R:g4 B:e2 Q:f4", "arrangement", "no queen"),
            (
                "k:h4 R:g4 B:e2 N:a1",
                "arrangement",
                "a1 is not a highlighted",
            ),
            (
                "k:h4 R:g4 B:e2 N:e2",
                "arrangement",
                "two pieces stand on e2",
            ),
            ("K:h4", "arrangement[0].piece", "k, Q, R, B or N"),
            ("k:h4 R:i9", "arrangement[1].square", "a1 to h8"),
        ] {
            let refusal = visitor.check(DATE, arrangement).await;
            assert!(
                refusal.as_ref().unwrap_err().message().contains(cause),
                "{refusal:?}"
            );
            invalid_field(refusal, field);
        }
    });
}

#[test]
fn today_keeps_its_solution_and_days_to_come_are_refused() {
    visiting(&[], async |mut visitor| {
        let today = visitor.puzzle("").await.unwrap();
        assert!(!today.solution_available);
        refused(
            visitor.solution(&today.date).await,
            ErrorReason::DayNotEnded,
        );
        let solution = solution_of(&Generator::new(), &today.date);
        let answer = visitor.check(&today.date, &solution).await.unwrap();
        assert_eq!(answer.verdict(), ArrangementVerdict::Mate);

        let later = today
            .date
            .parse::<Day>()
            .unwrap()
            .plus(3)
            .unwrap()
            .to_string();
        refused(visitor.puzzle(&later).await, ErrorReason::DayNotBegun);
        refused(visitor.hint(&later).await, ErrorReason::DayNotBegun);
        refused(visitor.check(&later, "").await, ErrorReason::DayNotBegun);
        refused(visitor.solution(&later).await, ErrorReason::DayNotBegun);

        invalid_field(visitor.puzzle("2026-02-30").await, "date");
        invalid_field(visitor.hint("").await, "date");
        invalid_field(visitor.check("yesterday", "").await, "date");
        invalid_field(visitor.solution("20200105").await, "date");
    });
}

#[test]
fn a_salt_changes_the_puzzles_of_the_server_and_of_the_command_alike() {
    visiting(&["--placement-salt", "pepper"], async |mut visitor| {
        let solution = visitor.solution(DATE).await.unwrap();
        assert_eq!(solution, solution_of(&Generator::salted(b"pepper"), DATE));
        assert_ne!(solution, solution_of(&Generator::new(), DATE));
        let printed = placement(&format!("--date {DATE} --json --placement-salt pepper")).json();
        assert_eq!(
            printed["squares"],
            json!(visitor.puzzle(DATE).await.unwrap().squares)
        );
    });
}
