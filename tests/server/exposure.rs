//! No password is taken in the clear from the internet. A trusted proxy says where each connection is from.

use std::net::TcpStream;

use serde_json::{Value, json};

use crate::proxies::version_1;
use crate::resume;
use crate::support::{Connection, Server};
use crate::web::upgrade;

const BEHIND_PROXY: &str = "trusted_proxies = ['127.0.0.1']\nproxy_protocol = true\nallowed_hosts = ['cards.example']";

fn connect(server: &Server, header: &[u8]) -> Connection {
    Connection::open_proxied(&server.address, header)
}

#[test]
fn a_public_address_on_the_plain_port_plays_only_as_a_guest() {
    let server = Server::with_config(BEHIND_PROXY, &[]);
    let token = connect(&server, &version_1("192.168.1.2")).register("ann");
    let advice = format!("ssh -p {} cards.example", server.announced("SSH on 127.0.0.1:"));
    for header in [version_1("203.0.113.5"), version_1("100.128.0.1"), b"PROXY TCP6 2001:db8::1 ::1 1 2\r\n".to_vec()] {
        let mut stranger = connect(&server, &header);
        assert!(stranger.hello["guests_only"].as_str().unwrap().ends_with(&advice));
        for request in [
            json!({ "type": "register", "name": "bob", "password": "secret words" }),
            json!({ "type": "login", "name": "ann", "password": "secret words" }),
            json!({ "type": "password", "password": "secret words", "new_password": "other words" }),
            json!({ "type": "delete_account", "password": "secret words" }),
            resume(&token),
        ] {
            let refusal = stranger.try_send(request).unwrap().reply;
            assert_eq!(
                [&refusal["code"], &refusal["message"]],
                [&json!("not_allowed"), &stranger.hello["guests_only"]]
            );
        }
        stranger.send("create");
        stranger.play_round(5);
        assert!(connect(&server, &header).send(resume(&stranger.ask("me")["token"])).has("table"));
    }

    // The last is from a proxy that has ended TLS for 203.0.113.5.
    let with_tls = b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x14\xcb\0\x71\x05\x7f\0\0\x01\0\x01\0\x02\x20\0\x05\x01\0\0\0\0";
    let near = ["127.0.0.1", "10.1.2.3", "172.16.0.1", "169.254.0.1", "100.64.0.1"].map(version_1);
    for header in near.into_iter().chain([b"PROXY TCP6 fd00::1 ::1 1 2\r\n".to_vec(), with_tls.to_vec()]) {
        let mut friend = connect(&server, &header);
        assert!(friend.hello.get("guests_only").is_none());
        assert_eq!(friend.ask(resume(&token))["account"], true);
    }
}

#[test]
fn the_page_takes_a_password_from_a_public_address_only_over_https() {
    let server = Server::with_config(BEHIND_PROXY, &[]);
    let register = |client: &str, scheme: &str| {
        let stream = TcpStream::connect(server.announced("Web page on http://")).unwrap();
        let headers = [("x-forwarded-for", client), ("x-forwarded-proto", scheme)];
        let mut socket = upgrade(stream, "pi.local", &headers).unwrap();
        socket.send(format!("register {scheme}{} secret-words", &client[..2]).into()).unwrap();
        serde_json::from_str::<Value>(socket.read().unwrap().to_text().unwrap()).unwrap()
    };
    let refusal = register("203.0.113.5", "http");
    assert!(
        refusal["code"] == "not_allowed" && refusal["message"].as_str().unwrap().ends_with(" pi.local"),
        "{refusal}"
    );
    assert_eq!([&register("203.0.113.5", "https")["account"], &register("10.0.0.5", "http")["account"]], [true; 2]);
}
