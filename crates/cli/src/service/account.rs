//! `tactica account`.

use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, ensure};
use tactica_accounts::{AccountId, Accounts, Identity, Password, Subject};
use tactica_server::{Jobs, Progress};
use tactica_store::{Database, ExportError};

use super::DatabaseArgs;

/// More than the longest password takes in UTF-8.
const MAX_INPUT_BYTES: u64 = 4096;

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    /// Print each Account's id, kind, time of creation and name, parted by tabs; no trials
    List(DatabaseArgs),
    #[command(flatten)]
    One(OnAccount),
}

#[derive(Debug, clap::Subcommand)]
pub(crate) enum OnAccount {
    /// Print everything that is stored about an Account, but its secrets, as JSON
    Export(Args),
    /// Delete an Account with every row about it
    Delete(Args),
    /// Set a built-in Account's password and end its Sessions
    ///
    /// The password is asked for on a terminal, and is otherwise the first line of standard input.
    SetPassword(Args),
}

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    which: Which,

    #[command(flatten)]
    database: DatabaseArgs,
}

#[derive(Debug, clap::Args)]
#[group(required = true, multiple = false)]
struct Which {
    /// A built-in Account's name, in any letter case
    username: Option<String>,

    /// The `sub` of a host's user
    #[arg(long)]
    subject: Option<Subject>,

    /// The id that GetAccount gives
    #[arg(long, value_parser = clap::value_parser!(i64).range(1..))]
    id: Option<i64>,
}

impl Command {
    pub(super) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::List(database) => list(&database.open_existing()?),
            Self::One(command) => command.run(),
        }
    }
}

fn list(database: &Database) -> anyhow::Result<()> {
    let (mut out, mut after) = (BufWriter::new(io::stdout().lock()), AccountId::new(0));
    loop {
        let page = database.list_accounts(after, 1000)?;
        if page.is_empty() {
            return Ok(out.flush()?);
        }
        for account in page {
            let (kind, name) = match account.identity {
                Identity::BuiltIn { username, .. } => ("built-in", username),
                Identity::Host { subject } => ("host", subject),
            };
            let created = jiff::Timestamp::from_second(account.create_time.0)?;
            let name = name.replace(char::is_control, "\u{fffd}");
            writeln!(out, "{}\t{kind}\t{created}\t{name}", account.id)?;
            after = account.id;
        }
    }
}

impl OnAccount {
    fn run(self) -> anyhow::Result<()> {
        let (Self::Export(args) | Self::Delete(args) | Self::SetPassword(args)) = &self;
        let database = args.database.open_existing()?;
        let accounts = accounts_of(&database);
        if let Self::Delete(_) = self {
            // First, so that running a killed command again ends its work.
            for id in database.unfinished_deletions()? {
                database.finish_deletion(id)?;
            }
        }
        let missing = || format!("{database} has no Account {}", args.which.describe());
        let id = args.which.find(&accounts)?.with_context(missing)?;
        let text = match self {
            Self::Export(_) => {
                match database.export_account_to(id, io::stdout().lock()) {
                    Err(ExportError::Output(error))
                        if error.kind() == io::ErrorKind::BrokenPipe =>
                    {
                        return Ok(());
                    }
                    found => ensure!(found?, missing()),
                }
                String::new()
            }
            Self::Delete(_) => {
                ensure!(accounts.delete(id, SystemTime::now())?, missing());
                if database.unfinished_deletions()?.contains(&id) {
                    writeln!(
                        io::stderr(),
                        "another process is using {database}, so its log still holds the Account; \
                         a server, or the next `account delete`, will empty it"
                    )?;
                }
                format!("deleted Account {id}")
            }
            Self::SetPassword(_) => {
                accounts.set_password(id, &read_password()?)?;
                format!("set the password of Account {id} and ended its Sessions")
            }
        };
        match writeln!(io::stdout(), "{text}") {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }
}

/// Has a server finish the deletions that a kill or a long read left.
pub(super) fn finish_deletions(database: &Database, jobs: Jobs) -> Jobs {
    let database = database.clone();
    jobs.on(Database::DELETION_JOB, move |target| {
        Ok(
            match database.finish_deletion(AccountId::new(target.parse()?))? {
                true => Progress::Finished,
                false => Progress::AgainAfter(Duration::from_secs(10)),
            },
        )
    })
}

/// Has the replicas delete, each hour, the trials whose Session has expired.
pub(super) fn delete_expired_trials(database: &Database, jobs: Jobs) -> Jobs {
    let accounts = accounts_of(database);
    jobs.at_start("expired-trials", move |_| {
        let deleted = accounts.delete_expired_trials(SystemTime::now())?;
        if deleted > 0 {
            tracing::info!(deleted, "deleted expired trials");
        }
        Ok(Progress::AgainAfter(Duration::from_hours(1)))
    })
}

fn accounts_of(database: &Database) -> Accounts {
    let store = Arc::new(database.clone());
    Accounts::new(store.clone()).with_trials(store)
}

impl Which {
    fn find(&self, accounts: &Accounts) -> anyhow::Result<Option<AccountId>> {
        Ok(
            match (&self.username, &self.subject, self.id.map(AccountId::new)) {
                (Some(username), ..) => accounts.find_username(username)?,
                (_, Some(subject), _) => accounts.find_subject(subject)?,
                (.., Some(id)) => accounts.account(id)?.map(|account| account.id),
                (None, None, None) => None,
            },
        )
    }

    fn describe(&self) -> String {
        match (&self.username, &self.subject) {
            (Some(username), _) => format!("named {username:?}"),
            (_, Some(subject)) => format!("for the subject {:?}", subject.as_str()),
            (None, None) => format!("with the id {}", self.id.unwrap_or_default()),
        }
    }
}

/// Never a flag: other users can see those.
fn read_password() -> anyhow::Result<Password> {
    let stdin = io::stdin();
    if stdin.is_terminal() {
        let text = rpassword::prompt_password("New password: ")?;
        let password = text.parse()?;
        ensure!(
            text == rpassword::prompt_password("Again: ")?,
            "the two passwords differ"
        );
        return Ok(password);
    }
    let mut line = Vec::new();
    stdin
        .lock()
        .take(MAX_INPUT_BYTES)
        .read_until(b'\n', &mut line)
        .context("cannot read the password")?;
    Ok(str::from_utf8(tactica_input::without_bom(&line))
        .context("the password is not UTF-8")?
        .trim_end_matches(['\r', '\n'])
        .parse()?)
}
