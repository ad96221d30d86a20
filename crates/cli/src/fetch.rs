//! What every request to another server shares.

use std::sync::Arc;

use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

/// The text as an http or https address, if it is one.
pub(crate) fn address(text: &str) -> Option<Uri> {
    let url = text.trim().parse::<Uri>().ok()?;
    (url.host().is_some() && matches!(url.scheme_str(), Some("http" | "https"))).then_some(url)
}

/// It follows the proxy variables, and no redirect from https to http.
pub(crate) fn config(url: &Uri) -> ConfigBuilder<AgentScope> {
    // The system's authorities, so that a private one works; a bare container has none.
    let system = rustls_native_certs::load_native_certs().certs;
    let system = Vec::from_iter(system.iter().map(|it| Certificate::from_der(it).to_owned()));
    let roots = if system.is_empty() {
        RootCerts::WebPki
    } else {
        RootCerts::new_with_certs(&system)
    };
    #[allow(deprecated, reason = "ring builds with nothing but a C compiler")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .root_certs(roots)
        .unversioned_rustls_crypto_provider(provider);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .https_only(url.scheme_str() == Some("https"))
        .max_idle_connections(0)
        .user_agent(concat!("tactica/", env!("CARGO_PKG_VERSION")))
}
