//! Tactica's service: gRPC, gRPC-Web, JSON and the web client on one port, with health and
//! reflection.
//!
//! It authenticates a call, parses its fields, calls the domain and maps the answer or the
//! error. It knows no rule of chess or rating, and no SQL. [`serve`] owns its listeners, and a
//! [`Service`] goes into a router of your own.
//!
//! ```
//! use std::{sync::Arc, time::SystemTime};
//! use tactica_accounts::Accounts;
//! use tactica_server::{Listeners, Services, Settings};
//! use tactica_training::{Seed, Trainer};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let path = &folder.path().join("tactica.db").display().to_string();
//! let database = Arc::new(tactica_store::Database::open(path)?);
//! let trainer = Trainer::new(database.clone(), SystemTime::now, Seed(7))?;
//! let services = Services::new(Arc::new(trainer), Accounts::new(database));
//!
//! let listeners = Listeners::new(tokio::net::TcpListener::bind("127.0.0.1:0").await?);
//! let mut settings = Settings::default();
//! settings.sign_up = false;
//! let stop = async {}; // Or a signal.
//! tactica_server::serve(services, settings, listeners, stop).await?;
//! # Ok(()) }
//! ```

mod account;
mod auth;
mod background;
mod coach;
mod contract;
mod health;
mod http;
mod metrics;
mod mount;
mod page;
mod placement;
mod quota;
mod reference;
mod refusal;
mod route;
mod router;
mod runs;
mod server;
mod services;
mod sets;
mod settings;
mod threads;
mod throttle;
mod trail;
mod training;
mod turns;

pub use background::{Jobs, Progress};
pub use coach::EnginePool;
pub use http::{CorsOrigin, CorsOriginError, Network, NetworkError, Peer, Tls, TlsError};
pub use mount::Service;
pub use server::{Listeners, ServeError, serve};
pub use services::Services;
pub use settings::{Rate, RateError, RateLimits, Settings};
