//! The network between one server and one service, which a test can cut.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::{sleep, spawn};
use std::time::Duration;

pub(crate) struct Cable {
    port: u16,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    is_cut: AtomicBool,
    answers_to_lose: AtomicUsize,
}

impl Cable {
    pub(crate) fn to(service: u16) -> Cable {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<State>::default());
        let cable = Cable { port: listener.local_addr().unwrap().port(), state: state.clone() };
        spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(("127.0.0.1", service)) else { continue };
                for (from, to, is_answer) in
                    [(near.try_clone().unwrap(), far.try_clone().unwrap(), false), (far, near, true)]
                {
                    let state = state.clone();
                    spawn(move || carry(from, to, &state, is_answer));
                }
            }
        });
        cable
    }

    pub(crate) fn port(&self) -> u16 {
        self.port
    }

    /// Nothing passes a cut, not even word that the other end has closed.
    pub(crate) fn set_cut(&self, is_cut: bool) {
        self.state.is_cut.store(is_cut, SeqCst);
    }

    /// Breaks the connection as PostgreSQL says that it has committed, this many times.
    pub(crate) fn lose_commit_answers(&self, count: usize) {
        self.state.answers_to_lose.store(count, SeqCst);
    }

    pub(crate) fn answers_to_lose(&self) -> usize {
        self.state.answers_to_lose.load(SeqCst)
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, state: &State, is_answer: bool) {
    let mut buffer = vec![0; 1 << 16];
    let _ = to.set_nodelay(true);
    loop {
        let length = from.read(&mut buffer).unwrap_or(0);
        while state.is_cut.load(SeqCst) {
            sleep(Duration::from_millis(10));
        }
        let is_commit = is_answer && buffer[..length].windows(7).any(|bytes| bytes == b"COMMIT\0");
        let is_lost = is_commit && state.answers_to_lose.fetch_update(SeqCst, SeqCst, |it| it.checked_sub(1)).is_ok();
        if length == 0 || is_lost || to.write_all(&buffer[..length]).is_err() {
            let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
            return;
        }
    }
}
