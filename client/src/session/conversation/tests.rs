use serde_json::{Value, json};
use tokio::sync::mpsc::{Receiver, Sender, channel};
use tokio::task::JoinHandle;

use super::*;
use crate::session::Identity;

/// A client in conversation, with the test as both its server and its front end.
struct Call {
    server: Wire,
    requests: Sender<Request>,
    updates: Receiver<Update>,
    ending: JoinHandle<Ending>,
}

impl Call {
    async fn start() -> Call {
        let (near, far) = tokio::io::duplex(4096);
        let ((requests, to_send), (to_show, updates)) = (channel(8), channel(64));
        let mut identity = Identity::new(&"localhost".parse().unwrap(), None, false);
        identity.has_signed_in = true;
        let (audit, chat) = Default::default();
        let mut player = Player {
            identity,
            is_attended: true,
            log: None,
            audit,
            chat,
            unanswered: None,
            requests: to_send,
            updates: to_show,
        };
        let ending = tokio::spawn(async move {
            let conversation = Conversation::begin(Wire::new(near), false, &mut player).await.ok().unwrap();
            conversation.carry_on(&mut player).await
        });
        let mut call = Call { server: Wire::new(far), requests, updates, ending };
        call.say(json!({"type": "hello", "protocol": 1, "message": ""})).await;

        assert_eq!(call.answer(json!({"type": "ok"})).await, "me");
        call
    }

    async fn say(&mut self, message: Value) {
        self.server.write(message.to_string()).await.unwrap();
    }

    /// Answers the next request, and returns its type.
    async fn answer(&mut self, mut reply: Value) -> Value {
        let request = timeout(Duration::from_secs(16), self.server.read()).await.unwrap().unwrap();
        let mut request: Value = serde_json::from_str(&request).unwrap();
        reply["id"] = request["id"].take();
        self.say(reply).await;
        request["type"].take()
    }

    async fn until(&mut self, is_wanted: fn(&Update) -> bool) {
        while !is_wanted(&self.updates.recv().await.unwrap()) {}
    }
}

#[tokio::test(start_paused = true)]
async fn pings_keep_an_idle_link_open_and_find_a_dead_one() {
    let (mut call, began) = (Call::start().await, Instant::now());
    while began.elapsed() < Duration::from_secs(3600) {
        assert_eq!(call.answer(json!({"type": "ok"})).await, "ping");
    }
    let died = Instant::now();
    assert!(matches!(call.ending.await.unwrap(), Ending::Dropped));
    assert_eq!(died.elapsed().as_secs(), 30);
}

#[tokio::test(start_paused = true)]
async fn an_unanswered_move_is_noticed_within_3_seconds_and_given_up_well_inside_a_clock() {
    let mut call = Call::start().await;
    call.requests.send(Request::Hit { turn: None }).await.unwrap();
    call.until(|update| matches!(update, Update::Slow(true))).await;
    call.answer(json!({"type": "ok"})).await;
    call.until(|update| matches!(update, Update::Slow(false))).await;

    let sent = Instant::now();
    call.requests.send(Request::Double { turn: None }).await.unwrap();
    call.until(|update| matches!(update, Update::Slow(true))).await;
    assert!(sent.elapsed() < Duration::from_secs(3));
    assert!(matches!(call.ending.await.unwrap(), Ending::Dropped));
    assert!(sent.elapsed() < Duration::from_secs(10));
}
