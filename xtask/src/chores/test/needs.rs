//! The programs that the tests need, and how to get them.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::ensure;
use tactica_engine::Launcher;
use tactica_testkit::{Cluster, Pooler};

use super::Suite::{self, Browser, Pooled, Rust, Web};
use crate::chores::tools;

/// Names a Python that has the example's requirements.
pub(super) const OWN_PYTHON: &str = "TACTICA_PYTHON";

#[derive(Debug)]
pub(super) struct Need {
    /// What the tests call it in `tactica_testkit::missing`.
    pub(super) name: &'static str,
    /// Debian's packages.
    packages: &'static [&'static str],
    pub(super) suites: &'static [Suite],
    pub(super) is_met: fn() -> bool,
}

pub(super) const PYTHON: Need = Need {
    name: "Python",
    packages: &["python3-venv"],
    suites: &[Rust],
    is_met: || {
        let mut probe = Command::new("python3");
        probe.args(["-c", "import ensurepip, venv"]);
        env::var_os(OWN_PYTHON).is_some() || probe.output().is_ok_and(|it| it.status.success())
    },
};

pub(super) const CHROMIUM: Need = Need {
    name: "Chromium",
    packages: &["chromium", "chromium-headless-shell"],
    suites: &[Browser],
    is_met: || {
        let usual = ["chromium-headless-shell", "chromium", "chromium-browser"];
        let runs = |name| tools::version(Command::new(name)).is_some();
        env::var_os("TACTICA_CHROMIUM").is_some() || usual.into_iter().any(runs)
    },
};

pub(super) const NEEDS: &[Need] = &[
    Need {
        name: "PostgreSQL",
        packages: &["postgresql"],
        suites: &[Rust, Pooled],
        is_met: Cluster::can_start,
    },
    Need {
        name: "PgBouncer",
        packages: &["pgbouncer"],
        suites: &[Rust, Pooled],
        is_met: Pooler::can_start,
    },
    Need {
        name: "Stockfish",
        packages: &["stockfish"],
        suites: &[Rust, Browser],
        is_met: || Launcher::find(None).is_ok(),
    },
    Need {
        name: "openssl",
        packages: &["openssl"],
        suites: &[Rust],
        is_met: || Command::new("openssl").arg("version").output().is_ok(),
    },
    Need {
        name: "curl and jq",
        packages: &["curl", "jq"],
        suites: &[Rust],
        is_met: || {
            ["curl", "jq"]
                .iter()
                .all(|it| tools::version(Command::new(it)).is_some())
        },
    },
    PYTHON,
    CHROMIUM,
    Need {
        name: "Node.js",
        // Debian 12's is too old.
        packages: &[],
        suites: &[Web, Browser],
        is_met: tools::has_npm,
    },
];

impl Need {
    pub(super) fn advice(&self) -> String {
        match self.packages {
            [] => tools::INSTALL_NPM.to_owned(),
            packages => format!("add --install, or apt-get install {}", packages.join(" ")),
        }
    }
}

/// Installs the packages of `needs`, through sudo unless this is root.
pub(super) fn install<'a>(needs: impl Iterator<Item = &'a Need>) -> anyhow::Result<()> {
    let packages: Vec<_> = needs.flat_map(|need| need.packages).copied().collect();
    if packages.is_empty() {
        return Ok(());
    }
    ensure!(
        tools::version(Command::new("apt-get")).is_some(),
        "--install needs apt-get; install what Debian calls {}",
        packages.join(", ")
    );
    let is_root = tools::output(Command::new("id").arg("-u"))?.trim() == "0";
    let apt_get = |verb| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args((!is_root).then_some("env"));
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", verb]);
        command
    };
    eprintln!("Installing {}", packages.join(", "));
    tools::run(&mut apt_get("update"))?;
    let flags = ["--yes", "--no-install-recommends"];
    tools::run(apt_get("install").args(flags).args(packages))
}

/// A Python with the example's requirements: the user's own, or one made in `target/python`.
pub(super) fn python() -> anyhow::Result<PathBuf> {
    if let Some(own) = env::var_os(OWN_PYTHON) {
        return Ok(own.into());
    }
    let folder = tools::root().join("target/python");
    let (python, installed) = (folder.join("bin/python"), folder.join("requirements.txt"));
    let wanted = tools::root().join("docs/examples/requirements.txt");
    if !python.exists() || fs::read(&installed).ok() != Some(fs::read(&wanted)?) {
        eprintln!("Making a Python environment in {}", folder.display());
        let venv = ["-m", "venv", "--clear"];
        tools::run(Command::new("python3").args(venv).arg(&folder))?;
        let pip = ["-m", "pip", "install", "--quiet", "--requirement"];
        tools::run(Command::new(&python).args(pip).arg(&wanted))?;
        fs::copy(wanted, installed)?;
    }
    Ok(python)
}
