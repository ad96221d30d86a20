//! `cargo xtask test`.

mod needs;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::ensure;
use tactica_testkit::{Cluster, MISSING_LOG, Pooler, RUN_ALL, SHARED_CLUSTER};

use super::tools;
use needs::{CHROMIUM, NEEDS, Need, PYTHON};
use report::Report;

#[derive(Debug, clap::Args)]
pub(crate) struct Test {
    /// Runs this suite alone
    suite: Option<Suite>,
    /// Passed on to the Rust or browser tests, for example a part of a name
    #[arg(last = true, requires = "suite")]
    filter: Vec<String>,
    /// First installs the system packages that are missing, with apt-get
    #[arg(long)]
    install: bool,
    /// Fails if a test cannot run for want of a program
    #[arg(long)]
    all: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Suite {
    /// The crates' tests and doctests
    Rust,
    /// The service's tests on PostgreSQL, through PgBouncer in transaction mode
    Pooled,
    /// The crates' examples
    Examples,
    /// The web client's linter and type checker
    Web,
    /// The web client in Chromium
    Browser,
}

impl Test {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let mut report = Report::default();
        let python = self.prepare(&mut report)?;
        ensure!(
            report.is_complete() || !self.all,
            "--all cannot run every test:\n{report}"
        );
        let has_npm = tools::has_npm();
        let browses = self.runs(Suite::Browser) && has_npm && !report.lacks(CHROMIUM.name);
        let lints = self.runs(Suite::Web) && has_npm;

        let programs = if self.runs(Suite::Rust) || self.runs(Suite::Pooled) {
            tools::build(cargo("test", has_npm).arg("--no-run"))?
        } else if self.runs(Suite::Examples) || browses {
            tools::build(cargo("build", has_npm).args(["--bin=tactica", "--examples"]))?
        } else {
            Vec::new()
        };
        if self.runs(Suite::Rust) {
            self.rust(cargo("test", has_npm), python, &mut report)?;
        }
        if self.runs(Suite::Pooled) && Cluster::can_start() && Pooler::can_start() {
            self.pooled(cargo("test", has_npm), &mut report);
        }
        if self.runs(Suite::Examples) {
            for example in programs.iter().filter(|program| program.is_example) {
                let name = format!("the example `{}`", example.name);
                report.run(&name, Command::new(&example.path).stdin(Stdio::null()));
            }
        }
        if (lints || browses)
            && report.record("the web client's packages", tools::install_web_packages())
        {
            if lints {
                report.run("the web linter", &mut script("lint"));
                report.run("the web type checker", &mut script("typecheck"));
            }
            if browses {
                self.browser(tools::tactica(&programs)?, &mut report);
            }
        }

        writeln!(io::stdout(), "\n{report}")?;
        Ok(if report.has_failures() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        })
    }

    fn runs(&self, suite: Suite) -> bool {
        self.suite.is_none_or(|chosen| chosen == suite)
    }

    /// Sets up what it can, reports the rest as missing, and returns the Python for the tests.
    fn prepare(&self, report: &mut Report) -> anyhow::Result<Option<PathBuf>> {
        let is_wanted = |need: &&Need| need.suites.iter().any(|&suite| self.runs(suite));
        let unmet = || NEEDS.iter().filter(is_wanted).filter(|it| !(it.is_met)());
        if self.install {
            needs::install(unmet())?;
        }
        for need in unmet() {
            report.lack(need.name, &need.advice());
        }
        if !self.runs(Suite::Rust) || report.lacks(PYTHON.name) {
            return Ok(None);
        }
        let python = needs::python();
        Ok(python
            .inspect_err(|error| report.lack(PYTHON.name, &format!("{error:#}")))
            .ok())
    }

    fn rust(
        &self,
        mut tests: Command,
        python: Option<PathBuf>,
        report: &mut Report,
    ) -> anyhow::Result<()> {
        let shares = env::var_os(SHARED_CLUSTER).is_none() && Cluster::can_start();
        let cluster = shares.then(Cluster::start).flatten();
        let skips = tempfile::NamedTempFile::new()?;
        tests
            .args(["--no-fail-fast", "--"])
            .args(&self.filter)
            .envs(cluster.iter().map(|it| (SHARED_CLUSTER, it.url())))
            .envs(python.map(|python| (needs::OWN_PYTHON, python)))
            .envs(self.all.then_some((RUN_ALL, "1")))
            .env(MISSING_LOG, skips.path());
        report.run("Rust tests and doctests", &mut tests);
        report.read_skips(&fs::read_to_string(skips)?);
        Ok(())
    }

    fn pooled(&self, mut tests: Command, report: &mut Report) {
        let cluster = Cluster::start();
        let pooler = cluster.as_ref().and_then(|it| Pooler::start(it, 4));
        tests
            .args(["--test", "it", "--no-fail-fast", "--"])
            .args(self.filter.is_empty().then_some("::postgres"))
            .args(&self.filter)
            .envs(pooler.iter().map(|it| (SHARED_CLUSTER, it.url())))
            .envs(self.all.then_some((RUN_ALL, "1")));
        report.run("the tests through PgBouncer", &mut tests);
    }

    fn browser(&self, tactica: &Path, report: &mut Report) {
        let mut playwright = script("e2e");
        playwright
            .arg("--")
            .args(&self.filter)
            .envs(self.all.then_some((RUN_ALL, "1")))
            .env("TACTICA_BIN", tactica);
        report.run("the browser tests", &mut playwright);
    }
}

/// One selection of packages and features for every suite, so that cargo builds once.
/// `.ci/run` makes the same.
fn cargo(verb: &str, has_npm: bool) -> Command {
    let mut cargo = tools::cargo();
    cargo.args([verb, "--workspace"]);
    cargo.args(has_npm.then_some("--features=tactica/web"));
    cargo
}

fn script(name: &str) -> Command {
    let mut npm = tools::npm();
    npm.args(["run", name]);
    npm
}
