//! Child processes, and what they cost.

use std::{
    env, fs,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::textbook::Design;

/// Where the build put this program, and `tactica` beside it.
pub(crate) fn folder() -> Result<PathBuf> {
    Ok(env::current_exe()?
        .parent()
        .context("this program is in no folder")?
        .to_owned())
}

fn tactica() -> Result<Command> {
    Ok(Command::new(folder()?.join("tactica")))
}

fn peak_memory(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}

/// Runs `tactica load`, and returns its time and its peak resident memory.
pub(crate) fn load(file: &Path, database: &str) -> Result<(Duration, u64)> {
    eprintln!("loading {}", file.display());
    measure(tactica()?.arg("load").arg(file), database)
}

/// The same with another binary.
pub(crate) fn load_with(program: &Path, file: &Path, database: &str) -> Result<(Duration, u64)> {
    measure(Command::new(program).arg("load").arg(file), database)
}

/// The same for `tactica calibrate`.
pub(crate) fn calibrate(database: &str) -> Result<(Duration, u64)> {
    measure(tactica()?.arg("calibrate"), database)
}

fn measure(command: &mut Command, database: &str) -> Result<(Duration, u64)> {
    let start = Instant::now();
    command.args(["--database", database]);
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = 0;
    loop {
        peak = peak_memory(&child).unwrap_or(peak);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{command:?} failed");
            return Ok((start.elapsed(), peak));
        }
        thread::sleep(Duration::from_millis(10));
    }
}

pub(crate) struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
    pub(crate) url: String,
}

impl Server {
    /// `tactica serve`, as it is shipped.
    pub(crate) fn tactica(database: &str) -> Result<Self> {
        Self::from(&folder()?.join("tactica"), database)
    }

    /// The same from another binary.
    pub(crate) fn from(program: &Path, database: &str) -> Result<Self> {
        let mut command = Command::new(program);
        command.args([
            "serve",
            "--listen",
            "127.0.0.1:0",
            "--no-sample",
            "--database",
            database,
        ]);
        Self::start(
            command
                .env("TACTICA_RATE_LIMITS", "off")
                .stderr(Stdio::null()),
        )
    }

    /// The same service on another design.
    pub(crate) fn of(design: Design, database: &str) -> Result<Self> {
        let name = design.to_possible_value().context("a design has a name")?;
        Self::start(Command::new(env::current_exe()?).args(["serve", name.get_name(), database]))
    }

    fn start(command: &mut Command) -> Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().context("no output")?);
        let mut server = Self {
            child,
            output,
            url: String::new(),
        };
        server.url = server
            .line()?
            .strip_prefix("listening on ")
            .context("the server did not start")?
            .to_owned();
        Ok(server)
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.output.read_line(&mut line)?;
        Ok(line.trim().to_owned())
    }

    /// Only a server from [`Self::of`] answers.
    pub(crate) fn commits(&mut self) -> Result<u64> {
        writeln!(self.child.stdin.as_ref().context("no input")?)?;
        Ok(self.line()?.parse()?)
    }

    pub(crate) fn peak_memory(&self) -> Result<u64> {
        peak_memory(&self.child).context("the server has ended")
    }

    /// User and system time, over all its threads.
    pub(crate) fn cpu_time(&self) -> Result<Duration> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let fields = stat
            .rsplit(')')
            .next()
            .unwrap_or_default()
            .split_whitespace();
        let ticks = fields
            .skip(11)
            .take(2)
            .map(str::parse::<u64>)
            .sum::<Result<u64, _>>()?;
        Ok(Duration::from_millis(ticks * 10))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
