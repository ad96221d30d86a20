//! `tactica serve`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use clap::builder::BoolishValueParser;
use tactica_accounts::Accounts;
use tactica_server::{CorsOrigin, Jobs, Listeners, Services, Settings, Tls};
use tactica_store::{Database, Options};
use tactica_trail::play::MateTrail;
use tactica_training::{Seed, Trainer, report::Reports};
use tokio::net::TcpListener;

use super::host::HostArgs;
use super::limits::{LimitArgs, positive_duration};
use super::logs::LogArgs;
use super::{DatabaseArgs, account, mates, sample, signals};
use crate::{catalogue, sets};

/// How long work whose client has gone gets to finish, at the very end.
const LAST_WORK: Duration = Duration::from_secs(5);

#[derive(Debug, clap::Args)]
#[command(mut_args = without_empty_variable)]
pub(crate) struct Args {
    /// The address to listen on; port 0 picks a free one
    #[arg(
        long,
        value_name = "ADDR",
        env = "TACTICA_LISTEN",
        default_value = "127.0.0.1:7717"
    )]
    listen: String,

    #[command(flatten)]
    database: DatabaseArgs,

    /// The most connections to PostgreSQL, or readers of SQLite
    #[arg(
        long,
        value_name = "N",
        env = "TACTICA_DATABASE_CONNECTIONS",
        default_value_t = 16
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1024))]
    database_connections: u32,

    /// Serve the same Puzzles to the same calls; it never governs tokens
    #[arg(long, value_name = "N", env = "TACTICA_SEED")]
    seed: Option<u64>,

    /// A secret, the same on all replicas, that keeps the daily puzzle from being computed
    #[arg(long, value_name = "TEXT", env = "TACTICA_PLACEMENT_SALT")]
    #[arg(hide_env_values = true)]
    placement_salt: Option<String>,

    /// Do not load the built-in sample into a database that has no Puzzle, nor the built-in mate problems
    #[arg(long, env = "TACTICA_NO_SAMPLE", value_parser = BoolishValueParser::new())]
    no_sample: bool,

    /// Fit the uncertain difficulties to the Attempts this often, as in 1h [default: never]
    #[arg(long, value_name = "TIME", env = "TACTICA_CALIBRATE_EVERY", value_parser = positive_duration)]
    calibrate_every: Option<Duration>,

    /// Refuse StartTrial; trials under way go on
    #[arg(long, env = "TACTICA_NO_TRIALS", value_parser = BoolishValueParser::new())]
    no_trials: bool,

    /// Refuse SignUp and trials; existing Accounts still sign in
    #[arg(long, env = "TACTICA_NO_SIGN_UP", value_parser = BoolishValueParser::new())]
    no_sign_up: bool,

    /// Serve TLS with this PEM certificate chain, which is read again when it changes
    #[arg(
        long,
        value_name = "FILE",
        env = "TACTICA_TLS_CERT",
        requires = "tls_key"
    )]
    tls_cert: Option<PathBuf>,

    /// The certificate's PEM private key
    #[arg(
        long,
        value_name = "FILE",
        env = "TACTICA_TLS_KEY",
        requires = "tls_cert"
    )]
    tls_key: Option<PathBuf>,

    /// Other sites whose pages may call the service, as in `https://chess.example`
    #[arg(
        long,
        value_name = "ORIGIN,...",
        env = "TACTICA_CORS_ORIGINS",
        value_delimiter = ','
    )]
    cors_origins: Vec<CorsOrigin>,

    /// Serve Prometheus metrics on this address, at /metrics
    #[arg(long, value_name = "ADDR", env = "TACTICA_METRICS_LISTEN")]
    metrics_listen: Option<String>,

    #[command(flatten)]
    host: HostArgs,

    #[command(flatten)]
    coach: crate::coach::CoachArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    logs: LogArgs,
}

impl Args {
    pub(super) fn run(self) -> anyhow::Result<()> {
        self.logs.install()?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            // The workers, and the quick steps of the background work.
            .max_blocking_threads(self.limits.max_workers + 16)
            .enable_all()
            .build()?;

        // Whatever can be wrong with the flags comes out before the database is touched.
        let host_tokens = self.host.tokens()?;
        let engines = self.coach.engines()?;
        let listeners = runtime.block_on(self.listeners())?;
        let database = self
            .database
            .open_with(&Options::default().connections(self.database_connections))?;
        let mut services = self.services(&database)?;
        if let Some(salt) = &self.placement_salt {
            services.placement = tactica_placement::Generator::salted(salt.as_bytes());
        }
        services.host_tokens = host_tokens;
        services.engines = engines;
        tracing::info!(%database, puzzles = services.trainer.puzzle_count(None), "ready");

        let served = runtime.block_on(async {
            let stop = signals::stop()?;
            announce(&listeners)?;
            anyhow::Ok(tactica_server::serve(services, self.settings(), listeners, stop).await?)
        });
        runtime.shutdown_timeout(LAST_WORK);
        served
    }

    fn services(&self, database: &Database) -> anyhow::Result<Services> {
        sample::prepare(database, !self.no_sample)?;
        let store = Arc::new(database.clone());
        let trainer = match self.seed {
            Some(seed) => Trainer::new(store.clone(), SystemTime::now, Seed(seed))?,
            None => Trainer::new(store.clone(), SystemTime::now, rand::random::<u64>)?,
        };
        let accounts = match self.limits.max_hashes.and_then(NonZeroUsize::new) {
            Some(at_once) => Accounts::with_hashing(store.clone(), at_once),
            None => Accounts::new(store.clone()),
        };
        let accounts = accounts.with_trials(store.clone());
        let mut services = Services::new(Arc::new(trainer.with_reviews(store.clone())), accounts);
        services.sets = Some(Arc::new(sets::on(database, services.trainer.clone())));
        services.reports = Some(Reports::new(services.trainer.clone(), store.clone()));
        let minings = |sets| Arc::new(tactica_sets::mining::Minings::new(sets, store.clone()));
        services.minings = services.sets.clone().map(minings);
        services.mate_trail = Some(MateTrail::new(store.clone(), SystemTime::now));
        let jobs = account::finish_deletions(database, Jobs::new(store));
        let jobs = account::delete_expired_trials(database, jobs);
        let jobs = catalogue::calibrate_every(self.calibrate_every, database, jobs);
        let jobs = sets::finish_deletions(database, jobs);
        services.jobs = Some(mates::prove(database, !self.no_sample, jobs)?);
        let database = database.clone();
        services.watch_writes(move || database.is_writable());
        Ok(services)
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.sign_up = !self.no_sign_up;
        settings.trials = !self.no_trials;
        settings.cors_origins.clone_from(&self.cors_origins);
        settings.key_refresh = self.host.jwt_key_refresh;
        self.limits.apply(&mut settings);
        settings
    }

    async fn listeners(&self) -> anyhow::Result<Listeners> {
        let mut listeners = Listeners::new(bind(&self.listen).await?);
        if let (Some(chain), Some(key)) = (&self.tls_cert, &self.tls_key) {
            let tls = Tls::from_files(chain, key);
            let context = || {
                format!(
                    "cannot serve TLS with {} and {}",
                    chain.display(),
                    key.display()
                )
            };
            listeners.tls = Some(tls.with_context(context)?);
        }
        if let Some(address) = &self.metrics_listen {
            listeners.metrics = Some(bind(address).await?);
        }
        Ok(listeners)
    }
}

/// Deployment files pass on an unset variable as an empty one. An empty database stays an error:
/// each replica would quietly serve a SQLite file of its own.
fn without_empty_variable(arg: clap::Arg) -> clap::Arg {
    let value = arg.get_env().and_then(std::env::var_os);
    if value.is_some_and(|it| it.is_empty()) && arg.get_id() != "database" {
        return arg.env(None);
    }
    arg
}

async fn bind(address: &str) -> anyhow::Result<TcpListener> {
    TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}"))
}

fn announce(listeners: &Listeners) -> io::Result<()> {
    let scheme = if listeners.tls.is_some() {
        "https"
    } else {
        "http"
    };
    let text = format!(
        "listening on {scheme}://{}\n",
        listeners.service.local_addr()?
    );
    if let Some(metrics) = &listeners.metrics {
        let url = format!("http://{}/metrics", metrics.local_addr()?);
        tracing::info!(url, "serving metrics");
    }
    // Nobody has to be reading for the service to be of use.
    io::stdout().write_all(text.as_bytes()).ok();
    Ok(())
}
