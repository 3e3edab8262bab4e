//! A network between client and server that a test can cut, or that changes what the server says.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::spawn;

#[derive(Default)]
struct Network {
    /// `None` while the network is down.
    server: Option<String>,
    sockets: Vec<TcpStream>,
}

pub(crate) struct Relay {
    pub(crate) address: SocketAddr,
    network: Arc<Mutex<Network>>,
}

impl Relay {
    pub(crate) fn to(server: impl ToString) -> Relay {
        Relay::changing(server, |line| line)
    }

    pub(crate) fn changing(server: impl ToString, change: fn(String) -> String) -> Relay {
        Relay::passing(server, move |line| Some(change(line)))
    }

    /// Cuts the connection in place of the first such line.
    pub(crate) fn cutting_once(server: impl ToString, is_lost: fn(&str) -> bool) -> Relay {
        let was_cut = Arc::new(AtomicBool::new(false));
        Relay::passing(server, move |line| (!is_lost(&line) || was_cut.swap(true, Ordering::Relaxed)).then_some(line))
    }

    fn passing(server: impl ToString, pass: impl Fn(String) -> Option<String> + Clone + Send + 'static) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Relay { address: listener.local_addr().unwrap(), network: Arc::default() };
        relay.lead_to(server);
        let network = Arc::clone(&relay.network);
        spawn(move || {
            for mut near in listener.incoming().flatten() {
                let mut network = network.lock().unwrap();
                let Some(far) = network.server.as_ref().and_then(|server| TcpStream::connect(server).ok()) else {
                    continue;
                };
                let copies = || [&near, &far].map(|socket| socket.try_clone().unwrap());
                copies().iter().for_each(|socket| socket.set_nodelay(true).unwrap());
                network.sockets.extend(copies());
                let [mut from_client, mut to_server] = copies();
                spawn(move || io::copy(&mut from_client, &mut to_server).and(to_server.shutdown(Shutdown::Write)));
                let pass = pass.clone();
                spawn(move || {
                    let mut lines = BufReader::new(far).lines().map_while(|line| pass(line.ok()?));
                    lines.try_for_each(|line| near.write_all((line + "\n").as_bytes())).ok();
                    near.shutdown(Shutdown::Both)
                });
            }
        });
        relay
    }

    pub(crate) fn cut(&self) {
        let mut network = self.network.lock().unwrap();
        network.server = None;
        network.sockets.drain(..).for_each(|socket| drop(socket.shutdown(Shutdown::Both)));
    }

    pub(crate) fn lead_to(&self, server: impl ToString) {
        self.network.lock().unwrap().server = Some(server.to_string());
    }
}
