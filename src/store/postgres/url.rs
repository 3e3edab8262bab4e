//! A `postgres://` URL, and the TLS that it asks for.

use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, RootCertStore, crypto};

use crate::config::{Url, read_small_file};

/// Also returns the file of roots that it names. TLS is the default for any machine but this one.
pub(crate) fn parse(url: &Url) -> Result<(Config, Option<String>)> {
    let (base, query) = url.expose().split_once('?').unwrap_or((url.expose(), ""));
    ensure!(
        base.starts_with("postgres://") || base.starts_with("postgresql://"),
        "--database takes a URL such as postgres://USER:PASSWORD@HOST/DATABASE. For a folder, use --data"
    );
    // The driver knows neither a file of roots nor the modes that verify.
    let (tls, rest): (Vec<_>, Vec<_>) =
        query.split('&').partition(|pair| pair.starts_with("sslmode=") || pair.starts_with("sslrootcert="));
    let tls: Vec<(String, String)> = serde_urlencoded::from_str(&tls.join("&"))?;
    let option = |key| tls.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str());
    let mut config: Config = format!("{base}?{}", rest.join("&")).parse().context("--database is not a valid URL")?;
    // `hostaddr` is where it connects. With no host, the certificate must name that address.
    let addresses = config.get_hostaddrs().to_vec();
    if config.get_hosts().is_empty() {
        addresses.iter().for_each(|address| _ = config.host(address.to_string()));
    }
    let is_local = config.get_hosts().iter().all(is_this_machine) && addresses.iter().all(IpAddr::is_loopback);
    let is_encrypted = match option("sslmode") {
        None => option("sslrootcert").is_some() || !is_local,
        Some("disable") => false,
        Some("require" | "verify-ca" | "verify-full") => true,
        Some(_) => bail!("in --database, sslmode must be verify-full or disable"),
    };
    config.ssl_mode(if is_encrypted { SslMode::Require } else { SslMode::Disable });
    Ok((config, option("sslrootcert").filter(|&file| file != "system").map(str::to_owned)))
}

/// TLS always checks the certificate and its name.
pub(super) fn read(url: &Url) -> Result<(Config, MakeRustlsConnect)> {
    let (config, roots_file) = parse(url)?;
    let is_encrypted = config.get_ssl_mode() != SslMode::Disable;
    let mut roots = RootCertStore::empty();
    match roots_file {
        Some(file) => {
            let pem = read_small_file(Path::new(&file))?;
            roots.add_parsable_certificates(CertificateDer::pem_slice_iter(&pem).flatten());
            ensure!(!roots.is_empty(), "{file} holds no PEM certificate");
        }
        None if is_encrypted => _ = roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs),
        None => {}
    }
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but it builds with no extra tools")]
    let tls = ClientConfig::builder_with_provider(Arc::new(crypto::ring::default_provider()));
    let tls = tls.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth();
    Ok((config, MakeRustlsConnect::new(tls)))
}

/// One configuration for each host, since the driver would wait for ever on one that accepts and never answers.
pub(super) fn for_each_host(all: Config) -> Result<Vec<Config>> {
    let (hosts, addresses, ports) = (all.get_hosts(), all.get_hostaddrs(), all.get_ports());
    if hosts.len() <= 1 {
        return Ok(vec![all]);
    }
    ensure!(
        [0, hosts.len()].contains(&addresses.len()) && [0, 1, hosts.len()].contains(&ports.len()),
        "in --database, each host needs its own hostaddr and port"
    );
    let mut shared = Config::new();
    all.get_user().map(|user| shared.user(user));
    all.get_password().map(|password| shared.password(password));
    all.get_dbname().map(|name| shared.dbname(name));
    all.get_options().map(|options| shared.options(options));
    all.get_application_name().map(|name| shared.application_name(name));
    all.get_connect_timeout().map(|&time| shared.connect_timeout(time));
    all.get_tcp_user_timeout().map(|&time| shared.tcp_user_timeout(time));
    all.get_keepalives_interval().map(|time| shared.keepalives_interval(time));
    all.get_keepalives_retries().map(|count| shared.keepalives_retries(count));
    shared.keepalives(all.get_keepalives()).keepalives_idle(all.get_keepalives_idle());
    shared.ssl_mode(all.get_ssl_mode()).ssl_negotiation(all.get_ssl_negotiation());
    // A standby is of no use until it has taken over.
    shared.channel_binding(all.get_channel_binding()).target_session_attrs(TargetSessionAttrs::ReadWrite);
    let for_host = |(index, host): (usize, &Host)| {
        let mut one = shared.clone();
        match host {
            Host::Tcp(name) => one.host(name),
            #[cfg(unix)]
            Host::Unix(path) => one.host_path(path),
        };
        addresses.get(index).map(|&address| one.hostaddr(address));
        ports.get(index).or(ports.first()).map(|&port| one.port(port));
        one
    };
    Ok(hosts.iter().enumerate().map(for_host).collect())
}

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}
