//! `GET /invite`: a link to a table or a club that works from another machine, its QR code, and the same for ssh.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::{HeaderMap, Uri};
use axum::{Extension, Json};
use blackjack_protocol::Name;
use qrcode::QrCode;
use serde::{Deserialize, Serialize};

use super::Endpoint;
use super::site::{self, Site};
use crate::net::Arrival;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected table=NAME, or club=INVITATION")]
pub(super) enum Wanted {
    Table {
        table: Name,
    },
    /// An invitation is spelled as a name is.
    Club {
        club: Name,
    },
}

#[derive(Serialize)]
pub(super) struct Invitation {
    url: Option<String>,
    qr: Option<Vec<String>>,
    ssh: Option<String>,
    reason: Option<String>,
}

pub(super) async fn invitation(
    State(endpoint): State<Arc<Endpoint>>,
    Extension(arrival): Extension<Arrival>,
    Query(wanted): Query<Wanted>,
    headers: HeaderMap,
) -> Json<Invitation> {
    let (field, command) = match &wanted {
        Wanted::Table { table } => (("table", table), format!("join {table}")),
        Wanted::Club { club } => (("club", club), format!("club join {club}")),
    };
    let link = origin(&endpoint, &arrival, &headers).and_then(|origin| {
        let url = format!("{origin}/#{}", serde_urlencoded::to_string([field]).unwrap_or_default());
        let code = QrCode::new(&url).map_err(|_| "This page's address is too long for an invitation.")?;
        let ssh = origin.parse::<Uri>().ok().and_then(|origin| endpoint.ways.ssh_to(origin.host()?, &command));
        Ok((url, ssh, code.to_colors().chunks(code.width()).map(row).collect()))
    });
    Json(match link {
        Ok((url, ssh, qr)) => Invitation { url: Some(url), qr: Some(qr), ssh, reason: None },
        Err(reason) => Invitation { url: None, qr: None, ssh: None, reason: Some(reason) },
    })
}

fn row(modules: &[qrcode::Color]) -> String {
    modules.iter().map(|module| module.select('1', '0')).collect()
}

/// The error says why other machines have no way in, and what to do about it.
fn origin(endpoint: &Endpoint, arrival: &Arrival, headers: &HeaderMap) -> Result<String, String> {
    let scheme = if arrival.is_encrypted { "https" } else { "http" };
    if let Some(site) = Site::of(headers).filter(|site| !site.is_this_machine()) {
        return Ok(format!("{}://{site}", if site::is_forwarded_https(headers) { "https" } else { scheme }));
    }
    let listening = endpoint.address;
    if listening.ip().is_loopback() {
        return Err(
            "Only this machine can reach the server. To let friends in, start it with --listen 0.0.0.0:PORT, as its first lines say.".into()
        );
    }
    // Anyone can claim to have asked for localhost, and a stranger is not told the machine's private address.
    if !arrival.peer.ip().to_canonical().is_loopback() || site::is_forwarded(headers) {
        return Err("Open this page by an address that your friends can reach, and invite them from there.".into());
    }
    let ip = if listening.ip().is_unspecified() { network_address(listening.ip()) } else { Some(listening.ip()) };
    let ip = ip.ok_or("This machine is not on a network. Connect it to the one that your friends use.")?;
    Ok(format!("{scheme}://{}", SocketAddr::new(ip, listening.port())))
}

/// This machine's address in the family of `any`. Systems list real adapters before those of containers and tunnels.
fn network_address(any: IpAddr) -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local() && it.ip().is_ipv4() == any.is_ipv4());
    usable.min_by_key(|it| (!it.is_oper_up(), it.is_p2p())).map(|it| it.ip())
}
