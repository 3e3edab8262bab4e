//! A server whose every line a test writes, for moments that are slow to reach by playing.

use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::PATIENCE;

#[derive(Default)]
struct Shared {
    socket: Option<TcpStream>,
    /// Each is sent before the reply to every request of its type.
    prefaces: Vec<(&'static str, Value)>,
    /// The reply to `tables`, unless there are none.
    lobby: Option<Value>,
}

impl Shared {
    fn write(&mut self, message: &Value) {
        writeln!(self.socket.as_ref().unwrap(), "{message}").ok();
    }
}

pub(crate) struct Script {
    pub(crate) address: SocketAddr,
    shared: Arc<Mutex<Shared>>,
    requests: Receiver<Value>,
}

impl Script {
    /// It signs the client in as ann and lists no tables. Any other request waits for `answer`.
    pub(crate) fn start() -> Script {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (sender, requests) = channel();
        let script = Script { address: listener.local_addr().unwrap(), shared: Arc::default(), requests };
        let shared = Arc::clone(&script.shared);
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                shared.lock().unwrap().socket = socket.try_clone().ok();
                shared.lock().unwrap().write(&json!({"type": "hello", "protocol": 1, "message": ""}));
                for line in BufReader::new(socket).lines().map_while(Result::ok) {
                    let (request, mut shared) = (serde_json::from_str::<Value>(&line).unwrap(), shared.lock().unwrap());
                    let prefaces = shared.prefaces.clone().into_iter().filter(|(kind, _)| request["type"] == *kind);
                    prefaces.for_each(|(_, event)| shared.write(&event));
                    let mut reply = match request["type"].as_str().unwrap() {
                        "me" | "name" | "resume" => {
                            json!({"type": "welcome", "name": "ann", "balance": 777, "token": "t", "account": false})
                        }
                        "tables" => shared
                            .lobby
                            .clone()
                            .unwrap_or(json!({"type": "tables", "tables": [], "total": 0, "tournaments": []})),
                        "ping" => json!({"type": "ok"}),
                        _ => {
                            sender.send(request).ok();
                            continue;
                        }
                    };
                    reply["id"] = request["id"].clone();
                    shared.write(&reply);
                }
            }
        });
        script
    }

    pub(crate) fn list(&self, lobby: Value) {
        self.shared.lock().unwrap().lobby = Some(lobby);
    }

    pub(crate) fn precede(&self, kind: &'static str, event: Value) {
        self.shared.lock().unwrap().prefaces.push((kind, event));
    }

    pub(crate) fn tell(&self, events: impl IntoIterator<Item = Value>) {
        events.into_iter().for_each(|event| self.shared.lock().unwrap().write(&event));
    }

    /// Checks the client's next request, and sends these messages, of which the last is its reply.
    #[track_caller]
    pub(crate) fn answer(&self, expected: Value, messages: impl IntoIterator<Item = Value>) {
        let mut request = self.requests.recv_timeout(PATIENCE).unwrap();
        let mut messages: Vec<Value> = messages.into_iter().collect();
        messages.last_mut().unwrap()["id"] = request.as_object_mut().unwrap().remove("id").unwrap();
        assert_eq!(request, expected);
        self.tell(messages);
    }

    pub(crate) fn hang_up(&self) {
        self.shared.lock().unwrap().socket.as_ref().unwrap().shutdown(Shutdown::Both).unwrap();
    }
}

pub(crate) fn ok() -> Value {
    json!({"type": "ok"})
}
