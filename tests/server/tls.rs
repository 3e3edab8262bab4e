//! The encrypted game port, and the page over HTTPS.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::Arc;

use tempfile::TempDir;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use crate::host::run;
use crate::support::{PATIENCE, Server};

#[test]
fn tls_adds_a_game_port_and_serves_the_page_over_https() {
    let (folder, issued) = (TempDir::new().unwrap(), rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    std::fs::write(folder.path().join("cert.pem"), issued.cert.pem()).unwrap();
    std::fs::write(folder.path().join("key.pem"), issued.signing_key.serialize_pem()).unwrap();
    let file = folder.path().join("c.toml");
    std::fs::write(&file, "tls_cert = 'cert.pem'\ntls_key = 'key.pem'\n[limits]\nline_seconds = 2").unwrap();
    assert!(
        run(folder.path(), &["--listen", "127.0.0.1:0", "--tls-cert", "cert.pem"]).unwrap_err().contains("--tls-key")
    );
    let server = Server::in_folder(folder, &["--config", file.to_str().unwrap()]);

    let mut roots = RootCertStore::empty();
    roots.add(issued.cert.der().clone()).unwrap();
    #[allow(deprecated, reason = "the provider is the server's own")]
    let config = Arc::new(ClientConfig::builder().with_root_certificates(roots).with_no_client_auth());
    let connect = |prefix| {
        let stream = TcpStream::connect(server.announced(prefix)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    };
    let first_line = |prefix, request: &str| {
        let session = ClientConnection::new(config.clone(), "localhost".try_into().unwrap()).unwrap();
        let mut stream = StreamOwned::new(session, connect(prefix));
        stream.write_all(request.as_bytes()).unwrap();
        BufReader::new(stream).lines().next().unwrap().unwrap()
    };
    assert!(first_line("Listening with TLS on ", "ping\n").contains("hello"));
    assert_eq!(first_line("Web page on https://", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"), "HTTP/1.1 200 OK");
    assert!(BufReader::new(connect("Listening with TLS on ")).lines().next().is_none(), "no handshake is waited for");
}
