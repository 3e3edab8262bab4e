//! The manual's recipes, with the real programs that they name. `.ci/run recipes` runs these.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use socket2::{Domain, Socket, Type};
use tempfile::TempDir;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;

use crate::support::{Server, eventually};
use crate::tls::{encrypt, encrypt_trusting};
use crate::web::upgrade;

const MANUAL: &str = include_str!("../../docs/hosting.md");

/// The indented block of the manual that starts with these words.
fn recipe(start: &str) -> &'static str {
    MANUAL.split("\n\n").find(|block| block.starts_with(&format!("    {start}"))).unwrap()
}

#[test]
#[ignore = "needs openssl"]
fn the_home_made_certificate_works_by_name_and_by_address() {
    let folder = TempDir::new().unwrap();
    let shell = |script: &str| Command::new("sh").args(["-c", script]).current_dir(folder.path()).output().unwrap();
    assert!(shell(recipe("openssl req")).status.success());
    // Apple's systems refuse a certificate without this purpose.
    let purposes = shell("openssl x509 -in cert.pem -noout -ext extendedKeyUsage").stdout;
    assert!(String::from_utf8_lossy(&purposes).contains("Server Authentication"));

    let [chain, key] = ["cert.pem", "key.pem"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let server = Server::with_flags(&["--tls-cert", &chain, "--tls-key", &key]);
    for host in ["localhost", "127.0.0.1"] {
        let address = format!("tls://{host}:{}", server.announced("Listening with TLS on 127.0.0.1:"));
        let mut client = Command::new(env!("CARGO_BIN_EXE_blackjack"));
        client.args(["--plain", "--server", &address, "--ca", &chain]).env_clear().env("HOME", folder.path());
        let output = client.output().unwrap();
        assert!(output.status.success(), "{host}: {output:?}");
    }
}

struct Proxy {
    child: Child,
    address: SocketAddr,
}

impl Proxy {
    /// Runs the example with its addresses and paths changed, and with less patience for a quiet connection.
    fn nginx(folder: &Path, page: &str) -> Proxy {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let example = include_str!("../../contrib/nginx.conf")
            .replace("listen 443", &format!("listen {address}"))
            .replace("/etc/blackjack", folder.to_str().unwrap())
            .replace("http://127.0.0.1:2122", page);
        let paths =
            ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};"));
        let http = format!("access_log off; proxy_read_timeout 3s; {}\n{example}", paths.concat());
        let whole = format!("daemon off; master_process off; pid pid; error_log stderr; events {{}} http {{ {http} }}");
        std::fs::write(folder.join("nginx.conf"), whole).unwrap();
        let mut command = Command::new("nginx");
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder).stdin(Stdio::null());
        let mut nginx = Proxy { child: command.spawn().unwrap(), address };
        // It writes this file once it is listening.
        while !folder.join("pid").exists() {
            assert!(nginx.child.try_wait().unwrap().is_none(), "nginx did not start");
            std::thread::sleep(Duration::from_millis(10));
        }
        nginx
    }

    /// Runs the example's game port, with one server in place of all three.
    fn haproxy(folder: &Path, server: &Server) -> Proxy {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let example = include_str!("../../contrib/haproxy.cfg").split("    server two").next().unwrap();
        let ports = format!("{} port {}", server.address, server.announced("Web page on http://127.0.0.1:"));
        let example =
            example.replace("127.0.0.1:2121", &address.to_string()).replace("127.0.0.1:2131 port 2132", &ports);
        std::fs::write(folder.join("haproxy.cfg"), example).unwrap();
        let child = Command::new("haproxy").args(["-db", "-f"]).arg(folder.join("haproxy.cfg")).spawn().unwrap();
        let proxy = Proxy { child, address };
        eventually("HAProxy listens", || TcpStream::connect(address).is_ok());
        proxy
    }

    /// Runs the example under a name for which Caddy makes its own certificate, and so asks nobody for one.
    fn caddy(folder: &Path, page: &str) -> Proxy {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let example = include_str!("../../contrib/Caddyfile")
            .replace("cards.example.com {", &format!("localhost:{} {{\nbind 127.0.0.1", address.port()))
            .replace("127.0.0.1:2122", page);
        let options = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n}\n";
        std::fs::write(folder.join("Caddyfile"), format!("{options}{example}")).unwrap();
        let mut caddy = Command::new("caddy");
        caddy.arg("run").current_dir(folder).envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|it| (it, folder)));
        Proxy { child: caddy.stderr(Stdio::null()).spawn().unwrap(), address }
    }

    /// A connection from 127.0.0.`player`.
    fn connect(&self, player: u8) -> TcpStream {
        let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
        socket.bind(&SocketAddr::from(([127, 0, 0, player], 0)).into()).unwrap();
        socket.connect(&self.address.into()).unwrap();
        socket.into()
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "needs nginx"]
fn the_page_works_behind_the_nginx_example() {
    let (folder, issued) = (TempDir::new().unwrap(), rcgen::generate_simple_self_signed(["localhost".into()]).unwrap());
    std::fs::write(folder.path().join("fullchain.pem"), issued.cert.pem()).unwrap();
    std::fs::write(folder.path().join("privkey.pem"), issued.signing_key.serialize_pem()).unwrap();
    let limits = "[limits]\nconnections_per_address = 1\nping_seconds = 0.1";
    let server = Server::with_config(&format!("{}\n{limits}", recipe("trusted_proxies")), &[]);
    let nginx = Proxy::nginx(folder.path(), server.announced("Web page on "));
    let host = format!("cards.example.com:{}", nginx.address.port());
    let origin = format!("https://{host}");
    let connect = |player| encrypt(nginx.connect(player), &issued.cert);

    let (mut browser, mut answer) = (connect(2), String::new());
    write!(browser, "GET /invite?table=t HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    browser.read_to_string(&mut answer).unwrap();
    assert!(answer.contains(&format!(r#""url":"{origin}/#table=t""#)), "{answer}");

    let open = |player| upgrade(connect(player), &host, &[("origin", &origin), ("x-forwarded-for", "192.0.2.1")]);
    let (mut ann, _bob) = (open(2).unwrap(), open(3).unwrap());
    assert_eq!(open(2).err(), Some(503));

    // Forty pings take longer than nginx waits.
    assert!((0..40).all(|_| ann.read().unwrap().is_ping()));
    ann.send("ping".into()).unwrap();
    let reply = std::iter::repeat_with(|| ann.read().unwrap()).find(|message| !message.is_ping()).unwrap();
    assert!(reply.to_text().unwrap().contains("Pong"), "{reply}");
}

#[test]
#[ignore = "needs HAProxy"]
fn players_behind_the_haproxy_example_have_their_own_addresses() {
    let settings = "trusted_proxies = ['127.0.0.1']\nproxy_protocol = true\n[limits]\nconnections_per_address = 1";
    let server = Server::with_config(settings, &[]);
    let haproxy = Proxy::haproxy(server.folder(), &server);
    let players = [2, 3, 2].map(|player| {
        let stream = haproxy.connect(player);
        (BufReader::new(&stream).lines().next().unwrap().unwrap().contains("your address"), stream)
    });
    assert_eq!(players.each_ref().map(|(is_refused, _)| *is_refused), [false, false, true]);
}

#[test]
#[ignore = "needs Caddy"]
fn the_page_works_behind_the_caddy_example() {
    let server =
        Server::with_config(&format!("{}\n[limits]\nconnections_per_address = 1", recipe("trusted_proxies")), &[]);
    let caddy = Proxy::caddy(server.folder(), server.announced("Web page on http://"));
    let store = server.folder().join("caddy");
    eventually("Caddy has a certificate", || store.join("certificates/local/localhost/localhost.json").exists());
    let root = CertificateDer::from_pem_file(store.join("pki/authorities/local/root.crt")).unwrap();
    let host = format!("localhost:{}", caddy.address.port());
    let connect = |player| encrypt_trusting(caddy.connect(player), root.clone());
    eventually("Caddy serves", || connect(2).write_all(b"GET /healthz HTTP/1.0\r\n\r\n").is_ok());

    let origin = format!("https://{host}");
    let open = |player| upgrade(connect(player), &host, &[("origin", &origin), ("x-forwarded-for", "192.0.2.1")]);
    let (mut ann, _bob) = (open(2).unwrap(), open(3).unwrap());
    assert_eq!(open(2).err(), Some(503));
    ann.send("register ann secret-words".into()).unwrap();
    assert!(ann.read().unwrap().to_text().unwrap().contains(r#""account":true"#));
}
