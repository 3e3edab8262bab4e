//! The encrypted game port, and the page over HTTPS.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::Arc;

use tempfile::TempDir;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::config::http;
use crate::host::run;
use crate::support::{PATIENCE, Server};

/// Whether a client that trusts only this certificate is greeted.
fn is_serving(server: &Server, certificate: &rcgen::Certificate) -> bool {
    let stream = TcpStream::connect(server.announced("Listening with TLS on ")).unwrap();
    BufReader::new(encrypt(stream, certificate)).lines().next().unwrap().is_ok()
}

pub(crate) fn encrypt(stream: TcpStream, trusted: &rcgen::Certificate) -> StreamOwned<ClientConnection, TcpStream> {
    encrypt_trusting(stream, trusted.der().clone())
}

pub(crate) fn encrypt_trusting(stream: TcpStream, root: CertificateDer) -> StreamOwned<ClientConnection, TcpStream> {
    let mut roots = RootCertStore::empty();
    roots.add(root).unwrap();
    #[allow(deprecated, reason = "the provider is the server's own")]
    let config = Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth());
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    StreamOwned::new(ClientConnection::new(config, "localhost".try_into().unwrap()).unwrap(), stream)
}

#[test]
fn a_renewed_certificate_is_used_as_soon_as_its_key_matches() {
    let [old, new] = [(); 2].map(|()| rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    let folder = TempDir::new().unwrap();
    let [chain, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&chain, old.cert.pem()).unwrap();
    std::fs::write(&key, old.signing_key.serialize_pem()).unwrap();
    let server = Server::in_folder(folder, &["--tls-cert", &chain, "--tls-key", &key]);

    std::fs::remove_file(&chain).unwrap();
    assert!(is_serving(&server, &old.cert));
    std::fs::write(&chain, new.cert.pem()).unwrap();
    assert!(is_serving(&server, &old.cert));
    std::fs::write(&key, new.signing_key.serialize_pem()).unwrap();
    assert!(is_serving(&server, &new.cert) && !is_serving(&server, &old.cert));
}

#[test]
fn tls_adds_a_game_port_and_serves_the_page_over_https() {
    let (folder, issued) = (
        TempDir::new().unwrap(),
        rcgen::generate_simple_self_signed(["localhost".into(), "*.cards.example".into()]).unwrap(),
    );
    std::fs::write(folder.path().join("cert.pem"), issued.cert.pem()).unwrap();
    std::fs::write(folder.path().join("key.pem"), issued.signing_key.serialize_pem()).unwrap();
    let file = folder.path().join("c.toml");
    std::fs::write(&file, "tls_cert = 'cert.pem'\ntls_key = 'key.pem'\n[limits]\nline_seconds = 2").unwrap();
    assert!(
        run(folder.path(), &["--listen", "127.0.0.1:0", "--tls-cert", "cert.pem"]).unwrap_err().contains("--tls-key")
    );
    let server = Server::in_folder(folder, &["--config", file.to_str().unwrap()]);

    let connect = |prefix| {
        let stream = TcpStream::connect(server.announced(prefix)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    };
    let first_line = |prefix, request: &str| {
        let mut stream = encrypt(connect(prefix), &issued.cert);
        stream.write_all(request.as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    };
    assert!(first_line("Listening with TLS on ", "ping\n").contains("hello"));
    for (host, status) in
        [("localhost", "200 OK"), ("www.cards.example:1", "200 OK"), ("other.example", "403 Forbidden")]
    {
        assert!(
            first_line("Web page on https://", &format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n")).ends_with(status)
        );
    }
    let page = server.announced("Web page on https://");
    assert!(http(page, "/", "").contains(&format!("location: https://{page}/\r\n")));
    assert!(http(page, "/healthz", "").starts_with("HTTP/1.1 400"));
    assert!(BufReader::new(connect("Listening with TLS on ")).lines().next().is_none(), "no handshake is waited for");
}
