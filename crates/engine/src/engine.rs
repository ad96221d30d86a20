//! The UCI conversation.

use std::fmt::Write;
use std::time::{Duration, Instant};

use shakmaty_uci::{UciMessage, UciOptionConfig};
use tactica_chess::{Move, Position, Uci};

use crate::output::{Collector, Output};
use crate::process::Process;
use crate::{Analysis, Fault, Launcher, Search, SearchError, StartError};

/// Waiting is done in ticks, so that time spent suspended (Ctrl-Z, a batch system, a closed
/// lid) shows as one overlong tick and is not held against the engine.
const TICK: Duration = Duration::from_millis(100);
const SUSPENDED: Duration = Duration::from_secs(1);
/// How often a timed search is begun again because a suspension took its time.
const MAX_RETRIES: usize = 5;

/// One engine process. After a fault it is killed, and the next search starts another.
#[derive(Debug)]
pub struct Engine {
    launcher: Launcher,
    session: Option<Session>,
    name: String,
    nodes: u64,
}

impl Engine {
    pub(crate) fn start(launcher: Launcher) -> Result<Self, StartError> {
        let session = Session::open(&launcher)?;
        Ok(Self {
            name: session.name.clone(),
            session: Some(session),
            launcher,
            nodes: 0,
        })
    }

    /// The name and version that the engine gives itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The nodes of all searches so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Searches a position.
    ///
    /// # Errors
    /// If the game is over or the engine fails; see [`SearchError`].
    pub fn search(
        &mut self,
        position: &Position,
        search: &Search,
    ) -> Result<Analysis, SearchError> {
        self.search_after(position, &[], search)
    }

    /// Searches the position that `moves` lead to, aware of repetitions among them.
    ///
    /// # Errors
    /// If the game is over or the engine fails; see [`SearchError`].
    pub fn search_after(
        &mut self,
        start: &Position,
        moves: &[Move],
        search: &Search,
    ) -> Result<Analysis, SearchError> {
        match self.search_once(start, moves, search) {
            Err(SearchError::Fault { .. }) if search.retry => {
                self.search_once(start, moves, search)
            }
            result => result,
        }
    }

    fn search_once(
        &mut self,
        start: &Position,
        moves: &[Move],
        search: &Search,
    ) -> Result<Analysis, SearchError> {
        let mut setup = format!("position fen {}", start.fen());
        let mut position = start.clone();
        for (ply, &played) in moves.iter().enumerate() {
            if !position.is_legal(played) {
                return Err(SearchError::IllegalMove);
            }
            let _ = write!(
                setup,
                "{} {}",
                if ply == 0 { " moves" } else { "" },
                Uci::from(played)
            );
            position.play(played);
        }
        if !search.among.iter().all(|&choice| position.is_legal(choice)) {
            return Err(SearchError::IllegalMove);
        }
        let choices = position.legal_moves().into_iter();
        let choices = choices.filter(|m| search.among.is_empty() || search.among.contains(m));
        let wanted = search.lines.min(choices.count());
        if wanted == 0 {
            return Err(SearchError::Finished);
        }
        let session = match &mut self.session {
            Some(session) => session,
            empty => empty.insert(Session::open(&self.launcher)?),
        };
        if wanted > session.max_lines {
            return Err(SearchError::TooManyLines {
                wanted,
                most: session.max_lines,
            });
        }
        let deadline = match search.time {
            Some(time) => time.saturating_add(self.launcher.patience),
            None => self.launcher.deadline,
        };
        let result = session
            .search(&setup, search, wanted, deadline)
            .and_then(|collector| {
                self.nodes = self.nodes.saturating_add(collector.nodes());
                collector.finish(&position, search).ok_or(Fault::Rubbish)
            });
        result.map_err(|fault| {
            self.session = None;
            let error = SearchError::Fault {
                fault,
                fen: position.fen(),
            };
            (self.launcher.observer.0)(&error);
            error
        })
    }
}

/// The life of one process.
#[derive(Debug)]
struct Session {
    process: Process,
    patience: Duration,
    name: String,
    max_lines: usize,
    lines: usize,
}

impl Session {
    fn open(launcher: &Launcher) -> Result<Self, StartError> {
        let program = launcher.program.clone();
        let process = match Process::spawn(&program) {
            Ok(process) => process,
            Err(cause) => return Err(StartError::Spawn { program, cause }),
        };
        let name = program.display().to_string();
        let mut session = Self {
            process,
            patience: launcher.patience,
            name,
            max_lines: 1,
            lines: 1,
        };
        session
            .greet()
            .map_err(|fault| StartError::Handshake { program, fault })?;
        Ok(session)
    }

    fn greet(&mut self) -> Result<(), Fault> {
        self.send(&UciMessage::Uci)?;
        let mut wait = Wait::at_most(self.patience);
        let mut settings = Vec::new();
        loop {
            let Output::Message(message) = self.next(&mut wait)? else {
                continue;
            };
            match *message {
                UciMessage::UciOk => break,
                UciMessage::Id {
                    name: Some(name), ..
                } => self.name = name,
                UciMessage::Option(UciOptionConfig::Spin { name, min, max, .. }) => {
                    let within = |value: i64| value.min(max.unwrap_or(value)).max(min.unwrap_or(0));
                    match name.as_str() {
                        "Threads" => settings.push(("Threads", within(1))),
                        "Hash" => settings.push(("Hash", within(16))),
                        "MultiPV" => self.max_lines = usize::try_from(within(256)).unwrap_or(1),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        for (name, value) in settings {
            self.set(name, value)?;
        }
        self.synchronise()
    }

    fn search(
        &mut self,
        setup: &str,
        search: &Search,
        lines: usize,
        deadline: Duration,
    ) -> Result<Collector, Fault> {
        if self.lines != search.lines.min(self.max_lines) {
            self.lines = search.lines.min(self.max_lines);
            self.set("MultiPV", self.lines)?;
        }
        for _ in 0..=MAX_RETRIES {
            if !search.warm {
                self.send(&UciMessage::UciNewGame)?;
                self.synchronise()?;
            }
            self.process.send(setup)?;
            let mut wait = Wait::at_most(deadline);
            self.send(&search.command())?;
            let mut collector = Collector::new(lines);
            while let Output::Message(message) = self.next(&mut wait)? {
                if let UciMessage::Info(info) = *message {
                    collector.add(info);
                }
            }
            if !(wait.suspended && search.time.is_some()) {
                return Ok(collector);
            }
        }
        Err(Fault::Silent)
    }

    fn synchronise(&mut self) -> Result<(), Fault> {
        self.send(&UciMessage::IsReady)?;
        let mut wait = Wait::at_most(self.patience);
        while !matches!(self.next(&mut wait)?, Output::Message(m) if *m == UciMessage::ReadyOk) {}
        Ok(())
    }

    /// The next line that means something. A quiet engine is asked whether it is still there.
    fn next(&mut self, wait: &mut Wait) -> Result<Output, Fault> {
        let mut quiet = Duration::ZERO;
        let mut asked = false;
        loop {
            let line = self.process.receive(TICK)?;
            quiet += wait.tick()?;
            if let Some(output) = line.as_deref().and_then(Output::parse) {
                return Ok(output);
            }
            if quiet > self.patience {
                return Err(Fault::Silent);
            }
            if !asked && quiet > self.patience / 4 {
                asked = true;
                self.send(&UciMessage::IsReady)?;
            }
        }
    }

    fn set(&mut self, name: &str, value: impl ToString) -> Result<(), Fault> {
        self.send(&UciMessage::SetOption {
            name: name.into(),
            value: Some(value.to_string()),
        })
    }

    fn send(&mut self, message: &UciMessage) -> Result<(), Fault> {
        self.process.send(&message.to_string())
    }
}

/// A countdown that stands still while this process is suspended.
struct Wait {
    left: Duration,
    last_tick: Instant,
    suspended: bool,
}

impl Wait {
    fn at_most(left: Duration) -> Self {
        Self {
            left,
            last_tick: Instant::now(),
            suspended: false,
        }
    }

    /// Counts and returns the time since the last tick.
    fn tick(&mut self) -> Result<Duration, Fault> {
        let now = Instant::now();
        let mut passed = now - std::mem::replace(&mut self.last_tick, now);
        if passed > SUSPENDED {
            self.suspended = true;
            passed = TICK;
        }
        self.left = self.left.checked_sub(passed).ok_or(Fault::Silent)?;
        Ok(passed)
    }
}
