//! A real PgBouncer in transaction mode, in front of a [`Cluster`].

use std::{
    env,
    net::TcpStream,
    path::PathBuf,
    process::{Child, Stdio},
    thread,
    time::Duration,
};

use crate::{Cluster, TestDb, cluster::free_port, missing};

/// It stops once its input closes, which happens however the tests end.
const WATCHED: &str = r#""$1" -q "$2" & read -r _; kill -9 $!"#;

/// It stops when it is dropped or the process ends.
#[derive(Debug)]
pub struct Pooler {
    url: String,
    watchdog: Child,
}

impl Pooler {
    /// Gives each database this many sessions. `None`, once reported by [`missing`], if PgBouncer
    /// is not installed.
    pub fn start(cluster: &Cluster, sessions: u32) -> Option<Self> {
        let Some(program) = program() else {
            missing("PgBouncer", "apt-get install pgbouncer");
            return None;
        };
        let (port, name) = (free_port(), "pgbouncer.ini");
        // By turns, so that one transaction seldom gets the session of the one before.
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={} user=tactica\n[pgbouncer]\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n\
             pool_mode = transaction\ndefault_pool_size = {sessions}\nserver_round_robin = 1\n\
             max_client_conn = 400\nserver_idle_timeout = 5\n",
            cluster.port()
        );
        cluster.write_file(name, &settings);
        let watchdog = (cluster.as_its_user("sh").args(["-c", WATCHED, "sh"]))
            .args([program, cluster.folder().join("data").join(name)])
            .stdin(Stdio::piped())
            .spawn()
            .expect("sh runs");
        let listens = |_: &_| {
            thread::sleep(Duration::from_millis(10));
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        };
        (0..6000).find(listens).expect("PgBouncer starts");
        let url = format!("postgres://tactica@127.0.0.1:{port}/postgres");
        Some(Self { url, watchdog })
    }

    /// Whether PgBouncer is installed.
    pub fn can_start() -> bool {
        program().is_some()
    }

    /// As [`Cluster::url`], through it.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A new, empty database, through it.
    pub fn database(&self) -> TestDb {
        TestDb::within(&self.url)
    }
}

impl Drop for Pooler {
    fn drop(&mut self) {
        drop(self.watchdog.wait());
    }
}

fn program() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/sbin".into()]);
    folders
        .map(|it| it.join("pgbouncer"))
        .find(|it| it.is_file())
}
