//! The names that the server answers to. Any other may be a web site's own, pointed here to get at the server.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::site::Site;
use crate::config::HostName;
use crate::net::tls::Tls;

/// No public DNS has names under these.
const PRIVATE_DOMAINS: [&str; 3] = [".local", ".internal", ".home.arpa"];

pub(crate) struct Hosts {
    names: Vec<String>,
    tls: Option<Tls>,
}

impl Hosts {
    pub(crate) fn new(allowed: &[HostName], tls: Option<Tls>) -> Arc<Hosts> {
        let own = whoami::hostname().unwrap_or_default().to_ascii_lowercase();
        let own = [own.as_str(), own.split('.').next().unwrap_or_default()];
        Arc::new(Hosts { names: allowed.iter().map(HostName::as_str).chain(own).map(str::to_owned).collect(), tls })
    }

    fn contains(&self, site: &Site) -> bool {
        let name = site.name();
        site.ip().is_some()
            || site.is_this_machine()
            || PRIVATE_DOMAINS.iter().any(|domain| name.ends_with(domain))
            || self.names.contains(&name)
            || self.tls.as_ref().is_some_and(|tls| tls.covers(&name))
    }
}

pub(super) async fn check(State(hosts): State<Arc<Hosts>>, request: Request, next: Next) -> Response {
    let refusal = match Site::of(request.headers()) {
        Some(site) if hosts.contains(&site) => return next.run(request).await,
        // A browser always sends one.
        None if !request.headers().contains_key(header::HOST) => return next.run(request).await,
        None => "That is not a host's name.\n".into(),
        Some(site) => format!(
            "This server does not answer to {0}. If that name is yours, put it in the settings file:\n\n\
             allowed_hosts = [\"{0}\"]\n",
            site.name()
        ),
    };
    (StatusCode::FORBIDDEN, refusal).into_response()
}
