//! The encrypted ways in, for someone who has come by one that the internet can read.

use std::net::IpAddr;

use crate::config::HostName;

pub(crate) struct Ways {
    /// This machine's, as far as it knows.
    name: String,
    ssh_port: Option<u16>,
    https_port: Option<u16>,
}

impl Ways {
    pub(crate) fn new(names: &[HostName], ssh_port: Option<u16>, https_port: Option<u16>) -> Ways {
        let addresses = if_addrs::get_if_addrs().into_iter().flatten().map(|it| it.ip());
        let address = addresses.filter(|&ip| ip.is_ipv4() && is_public(ip)).map(|ip| ip.to_string());
        let name = names.iter().map(|name| name.as_str().to_owned()).chain(address).next();
        Ways { name: name.unwrap_or_else(|| "HOST".into()), ssh_port, https_port }
    }

    /// The command that brings a friend in, and types their first `command`. `host` is as in a URL.
    pub(super) fn ssh_to(&self, host: &str, command: &str) -> Option<String> {
        Some(format!("ssh -t -p {} {} {command}", self.ssh_port?, host.trim_matches(['[', ']'])))
    }

    /// Why an unencrypted connection from `peer` takes no passwords, unless it does. `host` is the name that they used.
    pub(super) fn refusal(&self, peer: IpAddr, host: Option<&str>) -> Option<Box<str>> {
        if !is_public(peer) {
            return None;
        }
        let host = host.unwrap_or(&self.name);
        let ssh = self.ssh_port.map(|port| format!("ssh -p {port} {}", host.trim_matches(['[', ']'])));
        let ways: Vec<_> =
            self.https_port.map(|port| format!("https://{host}:{port}")).into_iter().chain(ssh).collect();
        let advice = match ways.join(" or ") {
            none if none.is_empty() => "The host can turn on SSH or HTTPS for accounts.".into(),
            ways => format!("For an account, use {ways}"),
        };
        Some(format!("This connection is not encrypted, so it is for guests only. {advice}").into())
    }
}

fn is_public(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        // 100.64.0.0/10 is not routed on the internet either. Tailscale's addresses are in it.
        IpAddr::V4(ip) if matches!(ip.octets(), [100, 64..128, ..]) => false,
        IpAddr::V4(ip) => !(ip.is_loopback() || ip.is_private() || ip.is_link_local()),
        IpAddr::V6(ip) => !(ip.is_loopback() || ip.is_unique_local() || ip.is_unicast_link_local()),
    }
}
