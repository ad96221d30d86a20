//! What a load says on standard error while it runs.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tactica_dump::Event;

use super::download::Meter;

const REDRAW: Duration = Duration::from_millis(200);
const BAR_CELLS: usize = 24;
const ERASE_LINE: &str = "\r\x1b[K";

/// Names each rejected row and, on a terminal, keeps a count and a download's bar on the last line.
pub(super) struct Progress {
    on_terminal: bool,
    download: Arc<Meter>,
    start: Instant,
    /// When the count was drawn, if it is there.
    drawn: Option<Instant>,
}

impl Progress {
    pub(super) fn new(download: Arc<Meter>) -> Self {
        Self {
            download,
            on_terminal: io::stderr().is_terminal(),
            start: Instant::now(),
            drawn: None,
        }
    }

    pub(super) fn show(&mut self, event: Event<'_>) {
        match event {
            Event::Rejected(rejection) => self.replace(&format!("rejected: {rejection}\n")),
            Event::Read(rows) => self.count(rows, "read"),
            Event::Stored(rows) => self.count(rows, "stored"),
            _ => {}
        }
    }

    fn count(&mut self, rows: u64, done: &str) {
        if self.on_terminal && self.drawn.is_none_or(|drawn| drawn.elapsed() >= REDRAW) {
            let seconds = self.start.elapsed().as_secs();
            let bar = self.download.read().map(bar).unwrap_or_default();
            self.replace(&format!("{bar}{rows} rows {done}, {seconds} s"));
            self.drawn = Some(Instant::now());
        }
    }

    fn replace(&mut self, text: &str) {
        let erase = self.drawn.take().map_or("", |_| ERASE_LINE);
        // A load goes on when nobody is listening.
        io::stderr()
            .write_all([erase, text].concat().as_bytes())
            .ok();
    }
}

fn bar((done, total): (u64, u64)) -> String {
    let share = (done as f64 / total as f64).min(1.0);
    let filled = "#".repeat((share * BAR_CELLS as f64) as usize);
    let (percent, megabytes) = ((share * 100.0).floor(), total.div_ceil(1_000_000));
    format!("[{filled:-<BAR_CELLS$}] {percent}% of {megabytes} MB, ")
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.replace("");
    }
}
