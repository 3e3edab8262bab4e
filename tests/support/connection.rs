//! A JSON client that knows nothing of the project's own types.

use std::io::{BufRead, BufReader, Write};
use std::iter::from_fn;
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::PATIENCE;

enum Wire {
    Lines(BufReader<TcpStream>),
    Frames(Box<WebSocket<TcpStream>>),
}

pub struct Connection {
    wire: Wire,
    requests: u64,
    pub hello: Value,
}

/// A reply, and the events that came before it.
#[derive(Debug)]
pub struct Exchange {
    pub events: Vec<Value>,
    pub reply: Value,
}

impl Exchange {
    pub fn all(&self, kind: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["type"] == kind).collect()
    }

    #[track_caller]
    pub fn first(&self, kind: &str) -> &Value {
        self.all(kind).first().unwrap_or_else(|| panic!("no {kind} in {self:#?}"))
    }

    pub fn has(&self, kind: &str) -> bool {
        !self.all(kind).is_empty()
    }
}

fn connect(address: &str) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

impl Connection {
    pub fn open(address: &str) -> Connection {
        Connection::greeted(Wire::Lines(BufReader::new(connect(address))))
    }

    /// From behind a proxy, which begins with this `header`.
    pub fn open_proxied(address: &str, header: &[u8]) -> Connection {
        let mut stream = connect(address);
        stream.write_all(header).unwrap();
        Connection::greeted(Wire::Lines(BufReader::new(stream)))
    }

    /// Over the WebSocket at the page's address.
    pub fn open_web(address: &str) -> Connection {
        let (socket, _) = tungstenite::client(format!("ws://{address}/ws"), connect(address)).unwrap();
        Connection::greeted(Wire::Frames(Box::new(socket)))
    }

    fn greeted(wire: Wire) -> Connection {
        let mut connection = Connection { wire, requests: 0, hello: Value::Null };
        connection.hello = connection.next();
        connection
    }

    pub fn stream(&self) -> &TcpStream {
        match &self.wire {
            Wire::Lines(reader) => reader.get_ref(),
            Wire::Frames(socket) => socket.get_ref(),
        }
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream().write_all(bytes.as_ref()).unwrap();
    }

    /// The next whole line, or `None` once the connection has ended.
    #[track_caller]
    pub fn line(&mut self) -> Option<String> {
        let reader = match &mut self.wire {
            Wire::Lines(reader) => reader,
            Wire::Frames(socket) => {
                return from_fn(|| socket.read().ok()).find(Message::is_text).map(|text| text.to_string());
            }
        };
        let mut line = String::new();
        match reader.read_line(&mut line) {
            Err(error) if error.kind() != std::io::ErrorKind::ConnectionReset => panic!("no line came: {error}"),
            _ => line.ends_with('\n').then_some(line),
        }
    }

    #[track_caller]
    pub fn next(&mut self) -> Value {
        serde_json::from_str(&self.line().expect("the connection closed")).unwrap()
    }

    /// Skips to the next message of this type.
    #[track_caller]
    pub fn wait_for(&mut self, kind: &str) -> Value {
        self.until(kind).reply
    }

    /// The next message of this type, and all before it.
    #[track_caller]
    pub fn until(&mut self, kind: &str) -> Exchange {
        self.gather(|message| message["type"] == kind).expect("the connection closed")
    }

    /// Sends a request: an object, or just its type as a string. `None` if the connection ends first.
    #[track_caller]
    pub fn try_send(&mut self, request: impl Into<Value>) -> Option<Exchange> {
        let mut request = match request.into() {
            Value::String(kind) => json!({ "type": kind }),
            object => object,
        };
        self.requests += 1;
        let id = self.requests;
        request["id"] = id.into();
        match &mut self.wire {
            Wire::Lines(reader) => reader.get_mut().write_all(format!("{request}\n").as_bytes()).ok()?,
            Wire::Frames(socket) => socket.send(request.to_string().into()).ok()?,
        }
        self.gather(|message| message["id"] == id)
    }

    /// Sends a request that must be accepted.
    #[track_caller]
    pub fn send(&mut self, request: impl Into<Value>) -> Exchange {
        let exchange = self.try_send(request).expect("the connection closed");
        assert_ne!(exchange.reply["type"], "error", "{exchange:#?}");
        exchange
    }

    /// The reply to a request that must be accepted.
    #[track_caller]
    pub fn ask(&mut self, request: impl Into<Value>) -> Value {
        self.send(request).reply
    }

    /// The code of a request that must be refused.
    #[track_caller]
    pub fn refused(&mut self, request: impl Into<Value>) -> String {
        let reply = self.try_send(request).expect("the connection closed").reply;
        assert_eq!(reply["type"], "error", "{reply}");
        reply["code"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn bet(&mut self, amount: u32) -> Exchange {
        self.send(json!({ "type": "bet", "amount": amount }))
    }

    #[track_caller]
    pub fn join(&mut self, table: &str) -> Exchange {
        self.send(json!({ "type": "join", "table": table }))
    }

    /// Registers with the password `secret words`, and returns the token.
    #[track_caller]
    pub fn register(&mut self, name: &str) -> Value {
        self.ask(json!({ "type": "register", "name": name, "password": "secret words" }))["token"].take()
    }

    #[track_caller]
    pub fn login(&mut self, name: &str) -> Exchange {
        self.send(json!({ "type": "login", "name": name, "password": "secret words" }))
    }

    /// Plays one round as the only person at a table, standing on every hand. Returns all its events.
    #[track_caller]
    pub fn play_round(&mut self, amount: u32) -> Exchange {
        let mut round = self.bet(amount);
        while !round.has("round_over") && !round.has("round_void") {
            let is_insurance = round.all("turn").last().unwrap()["actions"][0] == "insure";
            round.events.extend(self.send(if is_insurance { "decline" } else { "stand" }).events);
        }
        round
    }

    #[track_caller]
    fn gather(&mut self, is_last: impl Fn(&Value) -> bool) -> Option<Exchange> {
        let mut events = Vec::new();
        loop {
            let message = serde_json::from_str(&self.line()?).unwrap();
            if is_last(&message) {
                return Some(Exchange { events, reply: message });
            }
            events.push(message);
        }
    }
}
