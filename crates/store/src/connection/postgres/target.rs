//! Where and how to connect: libpq's parameters, in the driver's terms.

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    io,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio_postgres::{
    Config,
    config::{ChannelBinding, LoadBalanceHosts, SslMode},
    tls::MakeTlsConnect,
};

use super::{
    describe, files,
    link::Link,
    parameters::Parameters,
    socket::{Stream, Wire},
    tls::Tls,
};
use crate::{OpenError, Options, connection::PATIENCE};

/// Where distributions put the server's socket.
const SOCKET_FOLDERS: [&str; 2] = ["/var/run/postgresql", "/tmp"];
/// PostgreSQL would cut a longer name short.
const MAX_NAME_BYTES: usize = 63;

/// What `target_session_attrs` asks of a server: a name for it, and a condition in SQL.
type Role = (&'static str, &'static str);

const PRIMARY: Role = ("a primary", "NOT pg_is_in_recovery()");
const STANDBY: Role = ("a standby", "pg_is_in_recovery()");
const WRITABLE: Role = (
    "writable",
    "current_setting('transaction_read_only') = 'off'",
);
const READ_ONLY: Role = (
    "read-only",
    "current_setting('transaction_read_only') = 'on'",
);
/// All servers are tried for the first role, then all for the next.
const ROLES: &[(&str, &[Option<Role>])] = &[
    ("any", &[None]),
    ("read-write", &[Some(WRITABLE)]),
    ("read-only", &[Some(READ_ONLY)]),
    ("primary", &[Some(PRIMARY)]),
    ("standby", &[Some(STANDBY)]),
    ("prefer-standby", &[Some(STANDBY), None]),
];

pub(crate) struct Target {
    /// What all servers share.
    config: Config,
    /// One or more.
    servers: Vec<Server>,
    roles: &'static [Option<Role>],
    passfile: Option<PathBuf>,
    tls: Tls,
    pub(super) schema: Option<String>,
    /// The place of the server that last fell silent, if any did.
    suspect: AtomicUsize,
}

struct Server {
    /// A name, an address, or the folder of a socket.
    host: String,
    address: Option<std::net::IpAddr>,
    port: u16,
}

impl Target {
    pub(crate) fn parse(url: &str, options: &Options) -> Result<Self, OpenError> {
        // In a search path, `$user` and `pg_temp` stand for other schemas.
        if options.schema.as_ref().is_some_and(|name| {
            !(1..=MAX_NAME_BYTES).contains(&name.len())
                || name.starts_with("pg_")
                || name.starts_with('$')
                || name.contains(char::is_control)
        }) {
            return Err(OpenError::Location(format!(
                "a schema's name has 1 to {MAX_NAME_BYTES} bytes and no control character, and starts with neither pg_ nor $"
            )));
        }
        Self::read(url, options)
            .map_err(|cause| OpenError::Location(format!("in the PostgreSQL URL, {cause}")))
    }

    fn read(url: &str, options: &Options) -> Result<Self, String> {
        let mut parameters = Parameters::read(url)?;
        let servers = servers(&mut parameters)?;
        let roles = parameters.choose("target_session_attrs", ROLES)?;
        let passfile = parameters.take("passfile").map(PathBuf::from);
        let name = parameters.take("fallback_application_name");
        let bindings = [
            ("disable", ChannelBinding::Disable),
            ("prefer", ChannelBinding::Prefer),
            ("require", ChannelBinding::Require),
        ];
        let binding = parameters.choose("channel_binding", &bindings)?;
        let tls = Tls::take(&mut parameters, binding == Some(ChannelBinding::Require))?;

        let mut config: Config =
            (parameters.into_keywords().parse()).map_err(|error| describe(&error))?;
        config.channel_binding(binding.unwrap_or(ChannelBinding::Prefer));
        fill_defaults(&mut config, name.as_deref().unwrap_or("tactica"));
        Ok(Self {
            config,
            servers,
            roles: roles.unwrap_or(&[None]),
            passfile: passfile.or_else(|| files::in_home(".pgpass")),
            tls,
            schema: options.schema.clone(),
            suspect: AtomicUsize::new(usize::MAX),
        })
    }

    /// Connects to the first server that answers and has the role, and gives its place too. Or it
    /// says why each failed.
    pub(super) fn connect(&self) -> Result<(Link, usize), String> {
        let mut servers: Vec<_> = self.servers.iter().enumerate().collect();
        if self.config.get_load_balance_hosts() == LoadBalanceHosts::Random {
            let order = RandomState::new();
            servers.sort_by_key(|(place, _)| order.hash_one(place));
        }
        let suspect = self.suspect.load(Relaxed);
        servers.sort_by_key(|(place, _)| *place == suspect);
        let mut causes = Vec::new();
        for &role in self.roles {
            causes.clear();
            for &(place, server) in &servers {
                match self.connect_to(place, role) {
                    Ok(link) => return Ok((link, place)),
                    Err(cause) if servers.len() == 1 => causes.push(cause),
                    Err(cause) => causes.push(format!("{server}: {cause}")),
                }
            }
        }
        Err(causes.join("; "))
    }

    /// Keeps new connections from waiting for a silent server before they try the others.
    pub(super) fn try_last(&self, place: usize) {
        self.suspect.store(place, Relaxed);
    }

    fn connect_to(&self, place: usize, role: Option<Role>) -> Result<Link, String> {
        let (server, mut config) = (&self.servers[place], self.config.clone());
        // As in libpq, a password file that cannot be used matters only if the connection fails.
        let remark = match self.password_on_file(server) {
            Ok(Some(password)) => {
                config.password(password);
                String::new()
            }
            Ok(None) => String::new(),
            Err(cause) => format!(" ({cause})"),
        };
        let mode = if server.is_socket() {
            SslMode::Disable
        } else {
            self.tls.mode
        };
        let mut link = match self.greet(server, config.ssl_mode(mode)) {
            // As in libpq, `prefer` tries again without TLS.
            Err(first) if mode == SslMode::Prefer && !first.is_silence => self
                .greet(server, config.ssl_mode(SslMode::Disable))
                .map_err(|_| first),
            outcome => outcome,
        }
        .map_err(|failure| {
            if failure.is_silence {
                self.try_last(place);
            }
            failure.cause + &remark
        })?;

        if let Some((name, condition)) = role
            && !(link.batch(&format!("SELECT WHERE {condition}"))).map_err(|it| it.to_string())?
        {
            link.close();
            return Err(format!(
                "the server is not {name}, as target_session_attrs asks"
            ));
        }
        Ok(link)
    }

    fn greet(&self, server: &Server, config: &Config) -> Result<Link, Failure> {
        // A lone server gets longer, since there is no other to go on to.
        let patience = match (config.get_connect_timeout(), self.servers.len()) {
            (Some(&timeout), 2..) => timeout,
            _ => 2 * PATIENCE,
        };
        let wire = server.reach(config)?;
        wire.set_patience(Some(patience))?;
        let mut connector = self.tls.connector.clone();
        let tls = MakeTlsConnect::<Stream>::make_tls_connect(&mut connector, &server.host);
        let connecting =
            config.connect_raw(Stream(Arc::clone(&wire)), tls.map_err(io::Error::other)?);
        match wire.block_on(connecting) {
            Ok((client, driver)) => Ok(Link::new(wire, client, Box::pin(driver), patience)),
            Err(error) => Err(Failure {
                cause: Tls::refusal(&error).unwrap_or_else(|| describe(&error)),
                is_silence: wire.fell_silent(),
            }),
        }
    }

    /// Read for each connection, so that a changed password needs no restart.
    fn password_on_file(&self, server: &Server) -> Result<Option<String>, String> {
        let (Some(path), None) = (&self.passfile, self.config.get_password()) else {
            return Ok(None);
        };
        let host = match server.host.as_str() {
            usual if SOCKET_FOLDERS.contains(&usual) => "localhost",
            other => other,
        };
        let (user, name) = self.user_and_database();
        files::password(path, [host, &server.port.to_string(), name, user])
    }

    fn user_and_database(&self) -> (&str, &str) {
        let user = self.config.get_user().unwrap_or_default();
        (user, self.config.get_dbname().unwrap_or(user))
    }
}

/// Pairs the lists `host`, `hostaddr` and `port`. One port serves for all.
fn servers(parameters: &mut Parameters) -> Result<Vec<Server>, String> {
    let [hosts, addresses, ports] = ["host", "hostaddr", "port"].map(|key| {
        let list = parameters.take(key);
        Vec::from_iter(list.iter().flat_map(|it| it.split(',')).map(str::to_owned))
    });
    let hosts = match (hosts.is_empty(), addresses.is_empty()) {
        (true, true) => SOCKET_FOLDERS.map(str::to_owned).into(),
        (true, false) => addresses.clone(),
        (false, _) => hosts,
    };
    let one_port = ports.len() <= 1;
    if !(one_port || ports.len() == hosts.len()) || ![0, hosts.len()].contains(&addresses.len()) {
        return Err("host, hostaddr and port must list the same number of servers".into());
    }
    let server = |(place, host)| {
        let port = match ports
            .get(if one_port { 0 } else { place })
            .map(String::as_str)
        {
            None | Some("") => 5432,
            Some(port) => port
                .parse()
                .map_err(|_| "port must be a number up to 65535")?,
        };
        let address = addresses.get(place).map(|address: &String| address.parse());
        Ok(Server {
            host,
            address: address
                .transpose()
                .map_err(|_| "hostaddr must be an IP address")?,
            port,
        })
    };
    hosts.into_iter().enumerate().map(server).collect()
}

fn fill_defaults(config: &mut Config, name: &str) {
    if config.get_application_name().is_none() {
        config.application_name(name);
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(Duration::from_secs(5));
    }
    if config.get_tcp_user_timeout().is_none() {
        config.tcp_user_timeout(Duration::from_secs(30));
    }
    if config.get_keepalives_idle() == Config::new().get_keepalives_idle() {
        config.keepalives_idle(Duration::from_secs(30));
    }
}

/// Why a server gave no connection.
struct Failure {
    cause: String,
    is_silence: bool,
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self {
            cause: format!("error connecting to server: {error}"),
            is_silence: error.kind() == io::ErrorKind::TimedOut,
        }
    }
}

impl Server {
    fn reach(&self, config: &Config) -> io::Result<Arc<Wire>> {
        match self.address {
            Some(address) => Wire::to_host((address, self.port), config),
            None if self.is_socket() => {
                Wire::to_file(&format!("{}/.s.PGSQL.{}", self.host, self.port))
            }
            None => Wire::to_host((self.host.as_str(), self.port), config),
        }
    }

    fn is_socket(&self) -> bool {
        self.host.starts_with('/') && self.address.is_none()
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.host.contains(['/', ':']) {
            write!(f, "[{}]:{}", self.host, self.port)
        } else {
            write!(f, "{}:{}", self.host, self.port)
        }
    }
}

impl fmt::Display for Target {
    /// Built from the parts, so that no spelling of a password can slip through.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (user, name) = self.user_and_database();
        write!(f, "postgres://{user}@{}/{name}", self.servers[0])?;
        match &self.schema {
            Some(schema) => write!(f, " (schema {schema})"),
            None => Ok(()),
        }
    }
}
