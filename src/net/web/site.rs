//! What a request's headers say about where it was sent, and from where.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

use crate::config::Network;

const FORWARDED_FOR: &str = "x-forwarded-for";

/// The `Host` header: the name and port by which the page was opened.
pub(super) struct Site(Authority);

impl Site {
    pub(super) fn of(headers: &HeaderMap) -> Option<Site> {
        Authority::try_from(headers.get(header::HOST)?.as_bytes()).ok().map(Site)
    }

    pub(super) fn ip(&self) -> Option<IpAddr> {
        self.0.host().trim_matches(['[', ']']).parse::<IpAddr>().ok().map(|ip| ip.to_canonical())
    }

    pub(super) fn name(&self) -> String {
        self.0.host().trim_end_matches('.').to_ascii_lowercase()
    }

    /// Whether every machine takes this name to mean itself.
    pub(super) fn is_this_machine(&self) -> bool {
        self.ip().is_some_and(|ip| ip.is_loopback() || ip.is_unspecified())
            || self.name().rsplit('.').next() == Some("localhost")
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Browsers always send an Origin, so a request without one is a program's own.
pub(super) fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let (scheme, origin) = origin.to_str().unwrap_or_default().split_once("://").unwrap_or_default();
    let usual_port = match scheme {
        "http" => 80,
        "https" => 443,
        _ => return false,
    };
    let whole = |site: Site| (site.name(), site.0.port_u16().unwrap_or(usual_port));
    origin.parse().ok().map(Site).zip(Site::of(headers)).is_some_and(|(origin, host)| whole(origin) == whole(host))
}

pub(super) fn is_forwarded(headers: &HeaderMap) -> bool {
    headers.contains_key(FORWARDED_FOR)
}

pub(super) fn is_forwarded_https(headers: &HeaderMap) -> bool {
    headers.get("x-forwarded-proto").is_some_and(|scheme| scheme.as_bytes().eq_ignore_ascii_case(b"https"))
}

/// Who is behind the `trusted` proxies. Each one appends the address that it heard from, so whatever comes before
/// the last address that is not a proxy's is the client's own invention.
pub(super) fn client(peer: IpAddr, headers: &HeaderMap, trusted: &[Network]) -> IpAddr {
    let hops = headers.get_all(FORWARDED_FOR).iter().flat_map(|list| list.as_bytes().split(|&byte| byte == b','));
    let mut hops = hops.rev().map_while(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse().ok().or_else(|| hop.parse().ok().as_ref().map(SocketAddr::ip))
    });
    let mut client = peer;
    while trusted.iter().any(|network| network.contains(client))
        && let Some(hop) = hops.next()
    {
        client = hop;
    }
    client
}
