//! A real PostgreSQL on loopback, in a temporary folder.

use std::{
    env, fs,
    net::TcpListener,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use crate::{TestDb, missing};

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;
/// It waits for its input to close, which happens however the tests end.
const WATCHDOG: &str = r#"read -r _; "$1" stop -D "$2/data" -m immediate; rm -rf "$2""#;

/// A PostgreSQL server that stops, and is removed, when it is dropped or the process ends.
#[derive(Debug)]
pub struct Cluster {
    programs: PathBuf,
    folder: PathBuf,
    as_nobody: bool,
    port: u16,
    url: String,
    watchdog: Child,
}

impl Cluster {
    /// `None`, once reported by [`missing`], if PostgreSQL is not installed.
    pub fn start() -> Option<Self> {
        programs_or_skip().map(Self::start_with)
    }

    /// Whether PostgreSQL's server programs are installed.
    pub fn can_start() -> bool {
        programs().is_some()
    }

    pub(crate) fn start_with(programs: PathBuf) -> Self {
        let cluster = Self::without_files(programs);
        output(cluster.program("initdb").args([
            "-U",
            "tactica",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]));
        cluster.resume();
        cluster
    }

    /// A new standby, without which it commits nothing from now on.
    pub fn standby(&self) -> Self {
        let standby = Self::without_files(self.programs.clone());
        let copy = [
            "--write-recovery-conf",
            "--checkpoint=fast",
            "--no-sync",
            "-d",
            &self.url,
            "-D",
        ];
        output(
            standby
                .program("pg_basebackup")
                .args(copy)
                .arg(standby.folder.join("data")),
        );
        standby.resume();
        psql(
            &self.url,
            "ALTER SYSTEM SET synchronous_standby_names = '*'",
        );
        psql(&self.url, "SELECT pg_reload_conf()");
        let is_waited_for =
            |_: &_| psql(&self.url, "SELECT sync_state FROM pg_stat_replication") == "sync";
        (0..10_000)
            .find(is_waited_for)
            .expect("the standby catches up");
        standby
    }

    /// Makes a standby a primary.
    pub fn promote(&self) {
        output(self.program("pg_ctl").args(["promote", "-w", "-t", "300"]));
    }

    /// Ends it at once, as a crash would.
    pub fn kill(&self) {
        output(
            self.program("pg_ctl")
                .args(["stop", "-w", "-m", "immediate"]),
        );
    }

    /// The folder of PostgreSQL's programs.
    pub fn programs(&self) -> &Path {
        &self.programs
    }

    pub(crate) fn as_its_user(&self, program: &str) -> Command {
        command(Path::new(program), self.as_nobody)
    }

    fn without_files(programs: PathBuf) -> Self {
        // A socket's path has to be short, and `nobody` has to reach it.
        let folder = tempfile::Builder::new()
            .prefix("tactica-pg")
            .tempdir_in("/tmp")
            .expect("a temporary folder")
            .keep();
        let as_nobody = fs::metadata(&folder).expect("the folder exists").uid() == 0;
        if as_nobody {
            chown(&folder, Some(NOBODY), Some(NOBODY)).expect("root gives the folder away");
        }
        let watchdog = command(Path::new("sh"), as_nobody)
            .args(["-c", WATCHDOG, "sh"])
            .args([&programs.join("pg_ctl"), &folder])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("sh runs");
        let port = free_port();
        let url = format!("postgres://tactica@127.0.0.1:{port}/postgres");
        Self {
            programs,
            folder,
            as_nobody,
            port,
            url,
            watchdog,
        }
    }

    /// The URL of its maintenance database, for its superuser.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Its TCP port, which also names its socket.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// The folder that holds its socket, and its files in `data`.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes a file among the server's own, readable by the server alone.
    pub fn write_file(&self, name: &str, contents: &str) {
        let mut write = self.as_its_user("sh");
        output(
            write
                .args(["-c", r#"umask 077; printf %s "$2" > "$1""#, "sh"])
                .arg(self.folder.join("data").join(name))
                .arg(contents),
        );
    }

    /// A new, empty database in it.
    pub fn database(&self) -> TestDb {
        TestDb::within(&self.url)
    }

    /// Shuts it down as an operator would, cutting every connection.
    pub fn stop(&self) {
        output(
            self.program("pg_ctl")
                .args(["stop", "-w", "-t", "300", "-m", "fast"]),
        );
    }

    /// Starts it again, on the same port.
    pub fn resume(&self) {
        let settings = format!(
            "-p {} -k {} -c listen_addresses=127.0.0.1 -c max_connections=400",
            self.port,
            self.folder.display()
        );
        output(
            self.program("pg_ctl")
                .args(["start", "-w", "-t", "300", "-o", &settings, "-l"])
                .arg(self.folder.join("log")),
        );
    }

    fn program(&self, name: &str) -> Command {
        let mut program = command(&self.programs.join(name), self.as_nobody);
        program.env("PGDATA", self.folder.join("data"));
        program
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        // Waiting closes its input first.
        drop(self.watchdog.wait());
    }
}

/// Runs SQL, and returns its rows as unaligned text. It panics if the SQL fails.
pub fn psql(url: &str, sql: &str) -> String {
    let psql = programs().map_or_else(|| "psql".into(), |folder| folder.join("psql"));
    output(Command::new(psql).args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-d", url, "-c", sql]))
}

pub(crate) fn programs_or_skip() -> Option<PathBuf> {
    let programs = programs();
    if programs.is_none() {
        missing("PostgreSQL", "apt-get install postgresql");
    }
    programs
}

/// The folder of the server's programs: Debian keeps them off the `PATH`.
fn programs() -> Option<PathBuf> {
    let mut versions: Vec<_> = fs::read_dir("/usr/lib/postgresql")
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path().join("bin"))
        .collect();
    versions.sort();
    let path = env::var_os("PATH").unwrap_or_default();
    (versions.into_iter().rev().chain(env::split_paths(&path))).find(|folder| {
        ["initdb", "pg_ctl", "psql"]
            .iter()
            .all(|program| folder.join(program).is_file())
    })
}

/// From below the range that port 0 draws on, so that nothing takes it while the server is stopped.
pub(crate) fn free_port() -> u16 {
    use std::hash::{BuildHasher, RandomState};
    std::iter::repeat_with(|| 20_000 + (RandomState::new().hash_one(()) % 10_000) as u16)
        .take(1000)
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .expect("a free port")
}

fn command(program: &Path, as_nobody: bool) -> Command {
    let mut command = Command::new(program);
    command.current_dir("/");
    if as_nobody {
        command.uid(NOBODY).gid(NOBODY);
    }
    command
}

fn output(command: &mut Command) -> String {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    assert!(
        output.status.success(),
        "{command:?} failed: {} {}",
        text(&output.stdout),
        text(&output.stderr)
    );
    text(&output.stdout)
}
