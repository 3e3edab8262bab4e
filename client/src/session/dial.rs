//! Opening a connection, with or without TLS.

use std::io;
use std::net::IpAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::CertificateError;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, ServerName};
use tokio_rustls::rustls::{self, ClientConfig, RootCertStore};

use super::wire::Wire;
use crate::address::Address;

const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Dialer {
    address: Address,
    tls: Option<TlsConnector>,
}

impl Dialer {
    pub(super) fn new(address: Address, ca: Option<&Path>) -> anyhow::Result<Dialer> {
        ensure!(address.tls || ca.is_none(), "--ca is for an encrypted port. Write the server as tls://HOST:PORT.");
        let tls = address.tls.then(|| connector(ca)).transpose()?;
        Ok(Dialer { address, tls })
    }

    /// The connection, and whether others on the network can read it.
    pub(super) async fn dial(&self) -> anyhow::Result<(Wire, bool)> {
        let connected = tokio::time::timeout(PATIENCE, self.connect()).await;
        connected.unwrap_or_else(|_| Err(io::ErrorKind::TimedOut.into())).map_err(|error| self.explain(&error))
    }

    async fn connect(&self) -> io::Result<(Wire, bool)> {
        let socket = TcpStream::connect((self.address.host.as_str(), self.address.port)).await?;
        socket.set_nodelay(true)?;
        let Some(tls) = &self.tls else {
            let exposed = is_another_machine(socket.peer_addr()?.ip());
            return Ok((Wire::new(socket), exposed));
        };
        let name = ServerName::try_from(self.address.host.clone()).map_err(io::Error::other)?;
        Ok((Wire::new(tls.connect(name, socket).await?), false))
    }

    fn explain(&self, error: &io::Error) -> anyhow::Error {
        let advice = match error.get_ref().and_then(|cause| cause.downcast_ref()) {
            Some(rustls::Error::InvalidCertificate(fault)) => match fault {
                CertificateError::UnknownIssuer | CertificateError::BadSignature => {
                    "If the host made the certificate, ask for it and pass it with --ca FILE."
                }
                CertificateError::NotValidForNameContext { .. } => "Connect by a name that the certificate lists.",
                _ => "The host needs a certificate that is in date and, if self-signed, made with CA:FALSE.",
            },
            Some(_) => "That port may not be the encrypted one. Try it without tls://.",
            None => "Start a server with `blackjack-server`, or name one with --server HOST:PORT.",
        };
        anyhow!("Cannot connect to {}: {error}.\n{advice}", self.address)
    }
}

fn is_another_machine(peer: IpAddr) -> bool {
    !peer.to_canonical().is_loopback()
}

fn connector(ca: Option<&Path>) -> anyhow::Result<TlsConnector> {
    let mut roots = RootCertStore::empty();
    if let Some(path) = ca {
        let unreadable = || format!("Cannot read certificates from {}", path.display());
        for certificate in CertificateDer::pem_file_iter(path).with_context(unreadable)? {
            roots.add(certificate.with_context(unreadable)?).with_context(unreadable)?;
        }
        ensure!(!roots.is_empty(), "{} holds no PEM certificate.", path.display());
    } else {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    }
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but it builds with no extra tools")]
    let config = ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Ok(Arc::new(config.with_safe_default_protocol_versions()?.with_root_certificates(roots).with_no_client_auth())
        .into())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_loopback_is_this_machine() {
        for (peer, is_other) in [("127.0.0.1", false), ("::1", false), ("::ffff:127.0.0.2", false), ("192.0.2.1", true)]
        {
            assert_eq!(super::is_another_machine(peer.parse().unwrap()), is_other, "{peer}");
        }
    }
}
