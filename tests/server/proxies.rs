//! Players behind a TCP balancer, which names each in a PROXY header.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use tempfile::TempDir;

use crate::host::run;
use crate::support::{PATIENCE, Server};
use crate::tls::encrypt;

const ONE_EACH: &str = "proxy_protocol = true\n[limits]\nconnections_per_address = 1";

pub(crate) fn version_1(client: &str) -> Vec<u8> {
    format!("PROXY TCP4 {client} 127.0.0.1 5000 2121\r\n").into_bytes()
}

fn version_2(client: [u8; 4]) -> Vec<u8> {
    [&b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c"[..], &client, &[127, 0, 0, 1, 0x13, 0x88, 0x08, 0x49]].concat()
}

fn open(address: &str, header: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(header).unwrap();
    stream
}

fn first_line(stream: impl Read) -> String {
    BufReader::new(stream).lines().next().and_then(Result::ok).unwrap_or_default()
}

#[test]
fn each_player_that_a_trusted_proxy_names_has_their_own_limits() {
    let (folder, issued) = (TempDir::new().unwrap(), rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    let [chain, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    std::fs::write(&chain, issued.cert.pem()).unwrap();
    std::fs::write(&key, issued.signing_key.serialize_pem()).unwrap();
    let config = format!("trusted_proxies = ['127.0.0.1']\n{ONE_EACH}");
    let server = Server::with_config(&config, &["--tls-cert", &chain, "--tls-key", &key]);

    let players = [version_1("192.0.2.1"), version_2([192, 0, 2, 2])].map(|header| open(&server.address, &header));
    assert!(players.iter().all(|player| first_line(player).contains("hello")));
    let mut encrypted =
        encrypt(open(server.announced("Listening with TLS on "), &version_1("192.0.2.3")), &issued.cert);
    assert!(first_line(&mut encrypted).contains("hello"));
    for header in [version_2([192, 0, 2, 1]), version_1("192.0.2.2"), version_1("192.0.2.3")] {
        assert!(first_line(open(&server.address, &header)).contains("your address"));
    }

    let eager = open(&server.address, &[&version_1("192.0.2.4")[..], b"{\"type\":\"me\"}\n"].concat());
    assert!(BufReader::new(eager).lines().nth(1).unwrap().unwrap().contains("balance"));
    assert_eq!(first_line(open(&server.address, b"register ann secret-words\n")), "");
}

#[test]
fn nobody_else_is_believed() {
    let server = Server::with_config(&format!("trusted_proxies = ['10.0.0.0/8']\n{ONE_EACH}"), &[]);
    let first = open(&server.address, &version_1("192.0.2.1"));
    assert!(first_line(&first).contains("hello"));
    assert!(first_line(open(&server.address, b"")).contains("your address"));

    std::fs::write(server.folder().join("alone.toml"), ONE_EACH).unwrap();
    assert!(run(server.folder(), &["--config", "alone.toml"]).unwrap_err().contains("needs trusted_proxies"));
}
