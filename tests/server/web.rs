//! The page's address: its files, invitations and WebSocket.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

use crate::support::{PATIENCE, Server};

struct Response {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Response {
    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

fn connect(server: &Server) -> TcpStream {
    let stream = TcpStream::connect(server.announced("Web page on http://").replace("0.0.0.0", "127.0.0.1")).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream
}

/// In HTTP/1.0, whose answers are never cut into chunks.
fn get(server: &Server, path: &str, headers: &[&str]) -> Response {
    let (mut stream, mut bytes) = (connect(server), Vec::new());
    let head = [&[format!("GET {path} HTTP/1.0").as_str()], headers, &["", ""]].concat().join("\r\n");
    stream.write_all(head.as_bytes()).unwrap();
    stream.read_to_end(&mut bytes).unwrap();
    let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(bytes).unwrap();
    Response { status: head[9..12].parse().unwrap(), head, body }
}

/// A WebSocket over `stream`, past its greeting, or the status of the refusal.
pub(crate) fn upgrade<S: Read + Write>(
    stream: S,
    host: &str,
    headers: &[(&'static str, &str)],
) -> Result<WebSocket<S>, u16> {
    let mut request = format!("ws://{host}/ws").into_client_request().unwrap();
    request.headers_mut().extend(
        headers
            .iter()
            .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()))
            .collect::<tungstenite::http::HeaderMap>(),
    );
    match tungstenite::client(request, stream) {
        Ok((mut socket, _)) => {
            while !socket.read().unwrap().is_text() {}
            Ok(socket)
        }
        Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(refusal))) => Err(refusal.status().as_u16()),
        Err(error) => panic!("{error}"),
    }
}

fn socket(server: &Server) -> WebSocket<TcpStream> {
    upgrade(connect(server), "localhost", &[]).unwrap()
}

fn close_status(mut socket: WebSocket<TcpStream>) -> Option<u16> {
    loop {
        if let Message::Close(frame) = socket.read().unwrap() {
            return frame.map(|frame| frame.code.into());
        }
    }
}

#[test]
fn every_file_of_the_page_is_served_with_its_type_and_nothing_else_is() {
    let server = Server::start();
    let page = std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/web/page"));
    let mut paths = vec![page.to_owned()];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.strip_prefix(page).unwrap().to_str().unwrap().replace('\\', "/");
        let kind = match name.rsplit('.').next().unwrap() {
            _ if name.starts_with('.') => continue,
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            "png" => "image/png",
            "webmanifest" => "application/manifest+json",
            _ => panic!("{name} is of a new kind"),
        };
        let response = get(&server, &format!("/{}", name.replace("index.html", "")), &[]);
        assert_eq!(response.header("content-type"), Some(kind), "{name}");
        assert!(response.body == std::fs::read(&path).unwrap(), "{name}");
        assert!(response.header("content-security-policy").unwrap().contains("manifest-src 'self'"));
    }
    for path in ["/nothing.js", "/../package.json", "/../page/index.html", "/%2e%2e/package.json"] {
        assert_eq!(get(&server, path, &[]).status, 404, "{path}");
    }
}

#[test]
fn a_file_is_compressed_and_is_not_sent_to_a_browser_that_has_it() {
    let server = Server::start();
    let (plain, packed) = (get(&server, "/", &[]), get(&server, "/", &["Accept-Encoding: br, gzip"]));
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(packed.body.as_slice()).read_to_end(&mut unpacked).unwrap();
    assert!(unpacked == plain.body && packed.body.len() < plain.body.len() / 2);

    let held = format!("If-None-Match: {}", packed.header("etag").unwrap());
    let again = get(&server, "/", &[&held, "Accept-Encoding: gzip"]);
    assert_eq!((again.status, again.body.len(), again.header("etag")), (304, 0, plain.header("etag")));
    assert_eq!(get(&server, "/icon.svg", &[&held]).status, 200);
}

fn invite(server: &Server, table: &str, headers: &[&str]) -> Value {
    serde_json::from_slice(&get(server, &format!("/invite?table={table}"), headers).body).unwrap()
}

#[test]
fn an_invitation_uses_the_address_by_which_the_page_was_opened() {
    let server = Server::with_config("allowed_hosts = ['cards.example']", &[]);
    let invitation = invite(&server, "caf%C3%A9", &["Host: cards.example:8080"]);
    let url = "http://cards.example:8080/#table=caf%C3%A9";
    let code = qrcode::QrCode::new(url).unwrap().to_debug_str('1', '0');
    let ssh = format!("ssh -t -p {} cards.example join café", server.announced("SSH on 127.0.0.1:"));
    assert_eq!(invitation, json!({ "url": url, "qr": code.lines().collect::<Vec<_>>(), "ssh": ssh, "reason": null }));
    let proxied = invite(&server, "t", &["Host: cards.example", "X-Forwarded-Proto: https"]);
    assert_eq!(proxied["url"], "https://cards.example/#table=t");
    assert_eq!(get(&server, "/invite?table=a%20b", &["Host: cards.example"]).status, 400);
}

#[test]
fn an_invitation_never_names_loopback() {
    let (private, open) = (Server::start(), Server::with_flags(&["--web", "0.0.0.0:0"]));
    let port = open.announced("Web page on http://0.0.0.0:");
    let addresses = if_addrs::get_if_addrs().unwrap().into_iter();
    let addresses = addresses.filter(|it| it.ip().is_ipv4() && !it.is_loopback() && !it.is_link_local());
    let links: Vec<Value> = addresses.map(|it| format!("http://{}:{port}/#table=t", it.ip()).into()).collect();
    for host in ["Host: localhost:1", "Host: 127.0.0.1:1", "Host: [::1]:1", "Host: 0.0.0.0:1", "Host: a.LOCALHOST"] {
        let none = invite(&private, "t", &[host]);
        assert!(none["url"].is_null() && none["qr"].is_null() && none["reason"].to_string().contains("--listen"));
        let some = invite(&open, "t", &[host]);
        let is_offline = links.is_empty() && some["reason"].to_string().contains("not on a network");
        assert!(is_offline || links.contains(&some["url"]), "{some}");
    }
    assert!(invite(&open, "t", &["Host: localhost", "X-Forwarded-For: 192.0.2.1"])["url"].is_null());
}

#[test]
fn a_made_up_name_is_shut_out() {
    let status = |server: &Server, host: &str| {
        let origin = format!("http://{host}");
        upgrade(connect(server), host, &[("origin", &origin)]).err().unwrap_or(101)
    };
    let (usual, own_name) = (Server::with_flags(&["--metrics", "127.0.0.1:0"]), whoami::hostname().unwrap());
    for host in [&own_name, "pi.local:2122", "a.localhost", "cards.internal", "NAS.home.arpa."] {
        assert_eq!(status(&usual, host), 101, "{host}");
    }
    for host in ["rebound.example", "pi.local.rebound.example", "notlocal"] {
        assert_eq!(status(&usual, host), 403, "{host}");
    }
    let refusal = String::from_utf8(get(&usual, "/", &["Host: Cards.example:2122"]).body).unwrap();
    assert!(refusal.ends_with("\nallowed_hosts = [\"cards.example\"]\n"), "{refusal}");
    let mut metrics = TcpStream::connect(usual.announced("Metrics on http://").replace("/metrics", "")).unwrap();
    metrics.write_all(b"GET /metrics HTTP/1.0\r\nHost: rebound.example\r\n\r\n").unwrap();
    assert!(std::io::read_to_string(metrics).unwrap().starts_with("HTTP/1.0 403"));

    let server = Server::with_config("allowed_hosts = [' Cards.Example ']", &[]);
    for host in ["cards.example", "CARDS.example.:8443", "localhost:2122", "192.0.2.1:2122", "[::1]:2122"] {
        assert_eq!(status(&server, host), 101, "{host}");
    }
    for host in ["rebound.example", "cards.example.rebound.example", "localhost.rebound.example"] {
        assert_eq!(status(&server, host), 403, "{host}");
    }
    let statuses = ["/", "/invite?table=t", "/healthz"].map(|path| get(&server, path, &["Host: other.example"]).status);
    assert_eq!(statuses, [403, 403, 200]);
}

#[test]
fn an_origin_matches_its_host_with_or_without_the_usual_port() {
    let server = Server::start();
    let is_let_in = |(host, origin)| upgrade(connect(&server), host, &[("origin", origin)]).is_ok();
    let same =
        [("localhost:443", "https://localhost"), ("localhost:80", "http://localhost"), ("[::1]", "https://[::1]")];
    assert!(same.into_iter().all(is_let_in));
    let others =
        [("localhost:443", "http://localhost"), ("localhost", "https://localhost:8443"), ("localhost", "null")];
    assert!(!others.into_iter().any(is_let_in));
}

#[test]
fn behind_a_trusted_proxy_each_player_has_their_own_address() {
    let from = |server: &Server, list| upgrade(connect(server), "localhost", &[("x-forwarded-for", list)]);
    let cap = "[limits]\nconnections_per_address = 1";
    let server = Server::with_config(&format!("trusted_proxies = ['127.0.0.1', '10.0.0.0/8']\n{cap}"), &[]);
    let _players = ["192.0.2.1", "192.0.2.2", "2001:db8::1"].map(|list| from(&server, list).unwrap());
    for list in ["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.2:5000,10.1.1.1", "2001:db8::2"] {
        assert_eq!(from(&server, list).err(), Some(503), "{list}");
    }

    let server = Server::with_config(&format!("trusted_proxies = ['10.0.0.0/8']\n{cap}"), &[]);
    let _first = from(&server, "192.0.2.1").unwrap();
    let mut refusal = String::new();
    connect(&server).read_to_string(&mut refusal).unwrap();
    assert!(refusal.contains("your address"), "{refusal}");
}

#[test]
fn a_quiet_socket_is_pinged_and_is_still_silent() {
    let server = Server::with_config("[limits]\nping_seconds = 0.01", &[]);
    let mut quiet = socket(&server);
    assert!((0..3).all(|_| quiet.read().unwrap().is_ping()));

    let server = Server::with_config("[limits]\nping_seconds = 0.01\nsilence_seconds = 0.1", &[]);
    assert_eq!(close_status(socket(&server)), Some(1008));
}

#[test]
fn a_close_frame_says_why() {
    let server = Server::start();
    let [mut quitter, mut shouter, mut closer, stayer] = [(); 4].map(|()| socket(&server));
    quitter.send("quit".into()).unwrap();
    assert_eq!(close_status(quitter), Some(1000));
    // Only the head of a frame of 128 KiB, so that nothing unread resets the connection.
    shouter.get_mut().write_all(b"\x81\xff\0\0\0\0\0\x02\0\0mask").unwrap();
    assert_eq!(close_status(shouter), Some(1009));
    closer.close(Some(tungstenite::protocol::CloseFrame { code: 4000.into(), reason: "".into() })).unwrap();
    assert_eq!(close_status(closer), Some(4000));
    server.signal("TERM");
    assert_eq!(close_status(stayer), Some(1001));
}
