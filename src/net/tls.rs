//! The server's certificate, which follows its files as they are renewed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::client::verify_server_name;
use tokio_rustls::rustls::crypto::{CryptoProvider, ring};
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::server::{ClientHello, ParsedCertificate, ResolvesServerCert};
use tokio_rustls::rustls::sign::CertifiedKey;

use crate::config::read_small_file;

#[derive(Clone)]
pub(crate) struct Tls {
    acceptor: TlsAcceptor,
    certificate: Arc<Certificate>,
}

impl Tls {
    pub(crate) fn new(chain_file: &Path, key_file: &Path) -> Result<Tls> {
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds with only a C compiler")]
        let provider = Arc::new(ring::default_provider());
        let files = Files { chain: chain_file.into(), key: key_file.into(), provider: provider.clone() };
        let pem = files.read()?;
        let state = Mutex::new(State { in_use: files.parse(&pem)?, last_read: Some(pem) });
        let certificate = Arc::new(Certificate { files, state });
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_cert_resolver(certificate.clone());
        Ok(Tls { acceptor: Arc::new(config).into(), certificate })
    }

    pub(super) fn acceptor(&self) -> &TlsAcceptor {
        &self.acceptor
    }

    /// Whether the certificate in use is good for this name.
    pub(super) fn covers(&self, name: &str) -> bool {
        let in_use = self.certificate.state.lock().in_use.clone();
        let certificate = in_use.end_entity_cert().and_then(ParsedCertificate::try_from).ok();
        certificate.zip(name.try_into().ok()).is_some_and(|(it, name)| verify_server_name(&it, &name).is_ok())
    }
}

#[derive(Debug)]
struct Files {
    chain: PathBuf,
    key: PathBuf,
    provider: Arc<CryptoProvider>,
}

#[derive(PartialEq)]
struct Pem {
    chain: Vec<u8>,
    key: Vec<u8>,
}

impl Files {
    fn read(&self) -> Result<Pem> {
        Ok(Pem { chain: read_small_file(&self.chain)?, key: read_small_file(&self.key)? })
    }

    /// A pipe can be read only once, and opening it again would wait for ever.
    fn can_be_read_again(&self) -> bool {
        [&self.chain, &self.key].iter().all(|path| path.is_file())
    }

    fn parse(&self, pem: &Pem) -> Result<Arc<CertifiedKey>> {
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&pem.chain).collect();
        let chain = chain.with_context(|| format!("cannot read the certificate {}", self.chain.display()))?;
        ensure!(!chain.is_empty(), "{} holds no PEM certificate", self.chain.display());
        let key = PrivateKeyDer::from_pem_slice(&pem.key)
            .with_context(|| format!("cannot read a PEM private key from {}", self.key.display()))?;
        let pair = CertifiedKey::from_der(chain, key, &self.provider);
        Ok(Arc::new(pair.context("the certificate and the key do not work together")?))
    }
}

struct Certificate {
    files: Files,
    state: Mutex<State>,
}

struct State {
    in_use: Arc<CertifiedKey>,
    /// `None` if the files could not be read. Each change is tried, and logged, once.
    last_read: Option<Pem>,
}

impl ResolvesServerCert for Certificate {
    // Reading two small files costs little beside the rest of a handshake.
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let mut state = self.state.lock();
        let read = self.files.can_be_read_again().then(|| self.files.read());
        if let Some(read) = read.filter(|read| read.as_ref().ok() != state.last_read.as_ref()) {
            state.last_read = None;
            match read.and_then(|pem| self.files.parse(state.last_read.insert(pem))) {
                Ok(renewed) => {
                    tracing::info!("certificate renewed");
                    state.in_use = renewed;
                }
                Err(error) => tracing::warn!("keeping the certificate in use: {error:#}"),
            }
        }
        Some(state.in_use.clone())
    }
}

/// Leaves the key out.
impl std::fmt::Debug for Certificate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.files.fmt(f)
    }
}
