//! The calls of `RunService` and `SetService`.

use tactica_proto::v1::add_set_puzzles_request::Source;
use tactica_proto::v1::run_service_client::RunServiceClient;
use tactica_proto::v1::set_service_client::SetServiceClient;
use tactica_proto::v1::*;

use super::player::{Answer, Connection};
use super::{LINE, Player, Row, csv};

/// `call!(player.sets().get_set, GetSetRequest { set_id: id })`: each field is converted, and the
/// others are left out.
macro_rules! call {
    ($player:ident.$service:ident().$method:ident, $request:ident { $($field:ident: $value:expr),* }) => {{
        #[allow(clippy::needless_update)]
        let request = $request { $($field: $value.into(),)* ..Default::default() };
        $player.$service().$method(request).await.map(tonic::Response::into_inner)
    }};
}

impl Player {
    pub(crate) fn runs(&self) -> RunServiceClient<Connection> {
        RunServiceClient::new(self.connection())
    }

    pub(crate) fn sets(&self) -> SetServiceClient<Connection> {
        SetServiceClient::new(self.connection())
    }

    pub(crate) async fn start(&self, kind: RunKind, set: &str) -> Answer<StartRunResponse> {
        call!(
            self.runs().start_run,
            StartRunRequest {
                kind: kind,
                set_id: set
            }
        )
    }

    pub(crate) async fn run(&self, kind: RunKind, set: &str) -> Run {
        self.start(kind, set).await.unwrap().run.unwrap()
    }

    pub(crate) async fn get_run(&self, run: &Run) -> Answer<GetRunResponse> {
        call!(self.runs().get_run, GetRunRequest { run_id: &run.id })
    }

    /// A Move on the board that `run` shows.
    pub(crate) async fn play_in(&self, run: &Run, uci: &str) -> Answer<PlayRunMoveResponse> {
        let steps = run.puzzle.iter().flat_map(|puzzle| &puzzle.line);
        let line = Vec::from_iter(steps.map(|step| step.uci.clone()));
        call!(
            self.runs().play_run_move,
            PlayRunMoveRequest {
                run_id: &run.id,
                index: run.index,
                line: line,
                uci: uci
            }
        )
    }

    /// Plays the rest of [`LINE`].
    pub(crate) async fn solve_in(&self, run: &Run) -> Run {
        let (mut run, index) = (run.clone(), run.index);
        while let Some(puzzle) = run.puzzle.as_ref().filter(|_| run.index == index) {
            let uci = LINE.split(' ').nth(puzzle.line.len()).unwrap();
            run = self.play_in(&run, uci).await.unwrap().run.unwrap();
        }
        run
    }

    pub(crate) async fn skip(&self, run: &Run) -> Answer<SkipRunPuzzleResponse> {
        call!(
            self.runs().skip_run_puzzle,
            SkipRunPuzzleRequest {
                run_id: &run.id,
                index: run.index
            }
        )
    }

    /// Skips to the end, and returns the entries.
    pub(crate) async fn skip_all(&self, mut run: Run) -> Vec<RunEntry> {
        while run.puzzle.is_some() {
            run = self.skip(&run).await.unwrap().run.unwrap();
        }
        self.get_run(&run).await.unwrap().entries
    }

    pub(crate) async fn end(&self, run: &Run) -> Run {
        let ended = call!(self.runs().end_run, EndRunRequest { run_id: &run.id });
        ended.unwrap().run.unwrap()
    }

    /// The id of a new, empty Set.
    pub(crate) async fn new_set(&self) -> String {
        let made = call!(
            self.sets().create_set,
            CreateSetRequest { title: "Homework" }
        );
        made.unwrap().set.unwrap().id
    }

    /// The id of a new Set of this many Puzzles, at most six, that each have [`LINE`].
    pub(crate) async fn set_of_lines(&self, count: usize) -> String {
        let fen = |file| format!("6k1/8/8/8/8/{}P{}/8/R3K3 b - - 0 1", file + 1, 6 - file);
        let rows = Vec::from_iter(
            (0..count).map(|it| Row::new(format!("own{it}"), 1500, "").playing(&fen(it), LINE)),
        );
        let set = self.new_set().await;
        self.add(&set, Source::File(csv(&rows).into()))
            .await
            .unwrap();
        set
    }

    pub(crate) async fn set(&self, set: &str) -> Answer<PuzzleSet> {
        Ok(call!(self.sets().get_set, GetSetRequest { set_id: set })?
            .set
            .unwrap())
    }

    pub(crate) async fn add(&self, set: &str, source: Source) -> Answer<AddSetPuzzlesResponse> {
        call!(
            self.sets().add_set_puzzles,
            AddSetPuzzlesRequest {
                set_id: set,
                source: source
            }
        )
    }

    pub(crate) async fn add_ids(&self, set: &str, ids: &str) -> Answer<AddSetPuzzlesResponse> {
        let puzzle_ids = ids.split(' ').map(String::from).collect();
        self.add(set, Source::Ids(PuzzleIds { puzzle_ids })).await
    }

    pub(crate) async fn draw(&self, set: &str, fill_to: i32) -> Answer<AddSetPuzzlesResponse> {
        let filter = None;
        self.add(set, Source::Draw(PuzzleDraw { filter, fill_to }))
            .await
    }

    /// Every page of them.
    pub(crate) async fn set_puzzles(&self, set: &str) -> Vec<SetPuzzle> {
        let (mut puzzles, mut token) = (Vec::new(), String::new());
        loop {
            let page = call!(
                self.sets().list_set_puzzles,
                ListSetPuzzlesRequest {
                    set_id: set,
                    page_size: 999,
                    page_token: token
                }
            );
            let page = page.unwrap();
            assert!(page.puzzles.len() <= 100);
            puzzles.extend(page.puzzles);
            token = page.next_page_token;
            if token.is_empty() {
                return puzzles;
            }
        }
    }

    /// The join code.
    pub(crate) async fn share(&self, set: &str, shared: bool) -> String {
        let updated = call!(
            self.sets().update_set,
            UpdateSetRequest {
                set_id: set,
                shared: shared
            }
        );
        updated.unwrap().set.unwrap().join_code
    }

    pub(crate) async fn join(&self, code: &str, name: &str) -> Answer<JoinSetResponse> {
        call!(
            self.sets().join_set,
            JoinSetRequest {
                join_code: code,
                display_name: name
            }
        )
    }

    pub(crate) async fn leave(&self, set: &str, member: &str) -> Answer<LeaveSetResponse> {
        call!(
            self.sets().leave_set,
            LeaveSetRequest {
                set_id: set,
                member_id: member
            }
        )
    }

    pub(crate) async fn results(&self, set: &str) -> Answer<Vec<MemberResult>> {
        Ok(call!(
            self.sets().list_set_results,
            ListSetResultsRequest { set_id: set }
        )?
        .members)
    }
}
