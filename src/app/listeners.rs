//! Binding the server's addresses, and telling the host about them.

use std::fmt::Write;
use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;

use crate::config::Config;
use crate::net::tls::Tls;
use crate::net::{Entrance, Listener, Service, Ssh, Ways, serve_metrics, web};

/// Room for everyone coming back at once after a restart.
const ACCEPT_BACKLOG: u32 = 4096;

pub(super) struct Listeners {
    game: TcpListener,
    page: Option<TcpListener>,
    ssh: Option<TcpListener>,
    encrypted: Option<(TcpListener, Tls)>,
    metrics: Option<TcpListener>,
}

fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(ACCEPT_BACKLOG)
    };
    listen().with_context(|| format!("cannot listen on {address} (choose another address with {flag})"))
}

/// Where each listener is.
#[derive(Clone, Copy)]
pub(super) struct Addresses {
    game: SocketAddr,
    page: Option<SocketAddr>,
    ssh: Option<SocketAddr>,
    encrypted: Option<SocketAddr>,
    metrics: Option<SocketAddr>,
}

impl Addresses {
    fn of(config: &Config) -> Addresses {
        let game = config.listen.0;
        let ports_up = |step: u16| {
            SocketAddr::new(game.ip(), game.port().checked_add(step).filter(|_| game.port() != 0).unwrap_or(0))
        };
        Addresses {
            game,
            page: config.web.map_or(Some(ports_up(1)), |web| web.0),
            ssh: config.ssh.map_or(Some(ports_up(3)), |ssh| ssh.0),
            encrypted: config.tls_files().map(|_| config.listen_tls.map_or(ports_up(2), |address| address.0)),
            metrics: config.metrics_address(),
        }
    }
}

impl Listeners {
    /// A server that listens `again` keeps the ports that it was given for 0.
    pub(super) fn bind(config: &Config, again: Option<Addresses>) -> Result<Listeners> {
        let Addresses { game, page, ssh, encrypted, metrics } = again.unwrap_or_else(|| Addresses::of(config));
        let tls = config.tls_files().map(|(chain, key)| Tls::new(chain, key)).transpose()?;
        let bind_any = |address: Option<_>, flag| address.map(|address| bind(address, flag)).transpose();
        Ok(Listeners {
            game: bind(game, "--listen")?,
            page: bind_any(page, "--web")?,
            ssh: bind_any(ssh, "--ssh")?,
            encrypted: bind_any(encrypted, "--listen-tls")?.zip(tls),
            metrics: bind_any(metrics, "--metrics")?,
        })
    }

    pub(super) fn addresses(&self) -> Result<Addresses> {
        let of = |listener: Option<&TcpListener>| listener.map(TcpListener::local_addr).transpose();
        Ok(Addresses {
            game: self.game.local_addr()?,
            page: of(self.page.as_ref())?,
            ssh: of(self.ssh.as_ref())?,
            encrypted: of(self.encrypted.as_ref().map(|(listener, _)| listener))?,
            metrics: of(self.metrics.as_ref())?,
        })
    }

    pub(super) fn banner(&self, ssh: &Ssh) -> Result<String> {
        let game = self.game.local_addr()?;
        let mut text = format!("Listening on {game}\n");
        if let Some(page) = &self.page {
            let scheme = if self.encrypted.is_some() { "https" } else { "http" };
            writeln!(text, "Web page on {scheme}://{}", page.local_addr()?)?;
        }
        if let Some((encrypted, _)) = &self.encrypted {
            writeln!(text, "Listening with TLS on {}", encrypted.local_addr()?)?;
        }
        if let Some(socket) = &self.ssh {
            writeln!(text, "SSH on {}\nSSH host key {}", socket.local_addr()?, ssh.fingerprint())?;
        }
        if let Some(metrics) = &self.metrics {
            writeln!(text, "Metrics on http://{}/metrics", metrics.local_addr()?)?;
        }

        let port = game.port();
        let (host, address) = match game.ip() {
            any if any.is_unspecified() => ("localhost".into(), format!("localhost:{port}")),
            ip => (ip.to_string(), game.to_string()),
        };
        writeln!(text, "To play, in another terminal: blackjack --server {address}")?;
        writeln!(text, "                          or: nc {host} {port}")?;
        if let Some(ssh) = self.addresses()?.ssh {
            let host = if ssh.ip().is_unspecified() { "localhost".into() } else { ssh.ip().to_string() };
            writeln!(text, "                          or: ssh -p {} {host}", ssh.port())?;
        }
        if game.ip().is_loopback() {
            writeln!(text, "To let friends in from other machines, start with --listen 0.0.0.0:{port}")?;
        } else {
            writeln!(text, "Friends on other machines connect the same way, to this machine's name or address.")?;
        }
        Ok(text + "Ctrl-C stops the server.\n")
    }

    pub(super) fn open(
        self,
        entrance: &Arc<Entrance>,
        ssh: Ssh,
        config: &Config,
        tasks: &mut JoinSet<()>,
    ) -> Result<()> {
        let Addresses { page, ssh: ssh_address, encrypted, .. } = self.addresses()?;
        let [ssh_port, https_port] = [ssh_address, encrypted.and(page)].map(|address| Some(address?.port()));
        let ways = Arc::new(Ways::new(&config.allowed_hosts, ssh_port, https_port));
        let (encrypted, tls) = self.encrypted.unzip();
        let (hosts, has_proxy_header) = (web::Hosts::new(&config.allowed_hosts, tls.clone()), config.proxy_protocol);
        let mut accept = |socket, service, tls| {
            tasks.spawn(
                Listener { entrance: entrance.clone(), ways: ways.clone(), service, tls, has_proxy_header }
                    .accept_all(socket),
            )
        };
        accept(self.game, Service::Game, None);
        if let Some(socket) = encrypted {
            accept(socket, Service::Game, tls.clone());
        }
        if let Some(socket) = self.ssh {
            accept(socket, Service::Ssh(ssh), None);
        }
        if let Some(socket) = self.page {
            let page = web::page(entrance, hosts.clone(), socket.local_addr()?, ways.clone());
            accept(socket, Service::Web(page), tls);
        }
        if let Some(socket) = self.metrics {
            tasks.spawn(serve_metrics(socket, entrance.clone(), hosts));
        }
        Ok(())
    }
}
