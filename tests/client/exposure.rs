//! The client on a connection that the internet can read.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::home::Home;
use crate::support::Server;

/// Where the proxy says that the next connection is from, and all that clients have sent through it.
type Seen = Arc<Mutex<(&'static str, Vec<u8>)>>;

fn proxy(server: &Server, seen: Seen) -> String {
    let (listener, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.address.clone());
    let address = listener.local_addr().unwrap().to_string();
    std::thread::spawn(move || {
        for mut near in listener.incoming().flatten() {
            let (mut far, mut bytes) = (TcpStream::connect(&server).unwrap(), [0; 4096]);
            write!(far, "PROXY TCP4 {} 127.0.0.1 1 2\r\n", seen.lock().unwrap().0).unwrap();
            let (mut from, mut to) = (far.try_clone().unwrap(), near.try_clone().unwrap());
            std::thread::spawn(move || (std::io::copy(&mut from, &mut to), to.shutdown(Shutdown::Both)));
            while let Ok(count @ 1..) = near.read(&mut bytes) {
                seen.lock().unwrap().1.extend(&bytes[..count]);
                far.write_all(&bytes[..count]).ok();
            }
        }
    });
    address
}

#[test]
fn it_neither_asks_for_a_password_nor_sends_an_account_s_token() {
    let server = Server::with_config("trusted_proxies = ['127.0.0.1']\nproxy_protocol = true", &[]);
    let seen = Seen::new(Mutex::new(("10.0.0.2", Vec::new())));
    let home = Home::new(proxy(&server, seen.clone()));
    assert!(home.pipe("", "register ann secret-words\n").out.contains("logged in as ann"));

    *seen.lock().unwrap() = ("203.0.113.5", Vec::new());
    let run = home.pipe("", "login ann secret-words\nme\n");
    assert!(run.out.contains("ssh -p") && run.out.contains("without an account"), "{}{}", run.out, run.err);
    let mut screen = home.terminal("register bob");
    assert!(screen.see("guests only").see("p play").press("\x03").ends_well() && !screen.has_shown("assword:"));
    let sent = String::from_utf8(std::mem::replace(&mut *seen.lock().unwrap(), ("10.0.0.2", Vec::new())).1).unwrap();
    assert!(!sent.contains("secret-words") && !sent.contains("resume"), "{sent}");
    assert!(home.pipe("", "me\n").out.contains("logged in as ann"));
}
