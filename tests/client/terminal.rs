//! The real client in a pseudo-terminal, with an emulator for a screen.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::support::PATIENCE;

const BETWEEN_KEYS: Duration = Duration::from_millis(450);

#[derive(Default)]
struct Bells(usize);

impl vt100::Callbacks for Bells {
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.0 += 1;
    }
}

pub(crate) struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser<Bells>,
    /// The line settings from before the client started.
    cooked: String,
    last_key: Option<(char, Instant)>,
    pub(crate) bytes: Vec<u8>,
}

fn builder(command: &Command) -> CommandBuilder {
    let mut builder = CommandBuilder::new(command.get_program());
    builder.args(command.get_args());
    for (key, value) in command.get_envs() {
        builder.env(key, value.unwrap_or_default());
    }
    builder
}

/// Closes the client's terminal once it shows `text`. It is not the controlling one, so no SIGHUP is sent.
pub(crate) fn vanish(command: &Command, text: &str) -> Box<dyn Child + Send + Sync> {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut builder = builder(command);
    builder.set_controlling_tty(false);
    let child = pty.slave.spawn_command(builder).unwrap();
    drop(pty.slave);
    let (mut reader, mut shown) = (pty.master.try_clone_reader().unwrap(), Vec::new());
    while !String::from_utf8_lossy(&shown).contains(text) {
        let mut bytes = vec![0; 1 << 16];
        let count = reader.read(&mut bytes).unwrap();
        assert!(count > 0, "{}", String::from_utf8_lossy(&shown));
        shown.extend(&bytes[..count]);
    }
    child
}

impl Terminal {
    pub(crate) fn open(command: &Command, (cols, rows): (u16, u16)) -> Terminal {
        let pty = native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        let cooked = format!("{:?}", pty.master.get_termios().unwrap());
        let child = pty.slave.spawn_command(builder(command)).unwrap();
        let (mut reader, (sender, output)) = (pty.master.try_clone_reader().unwrap(), channel());
        std::thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).ok();
            }
        });
        let (keyboard, emulator) =
            (pty.master.take_writer().unwrap(), vt100::Parser::new_with_callbacks(rows, cols, 0, Bells::default()));
        Terminal { child, master: pty.master, keyboard, output, emulator, cooked, last_key: None, bytes: Vec::new() }
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Terminal {
        // No finger is so quick: the client would take the key to be pressed twice, or the two keys for text.
        if let Some(((last, then), next)) = self.last_key.zip(keys.chars().next())
            && (last == next || last.is_alphabetic() || next.is_alphabetic())
        {
            std::thread::sleep(BETWEEN_KEYS.saturating_sub(then.elapsed()));
        } else if self.last_key.is_some_and(|(last, _)| last == '\r') {
            // A reply can be on the screen so soon that the next key would pass for the rest of a paste.
            std::thread::sleep(Duration::from_millis(20));
        }
        self.last_key = keys.chars().last().map(|key| (key, Instant::now()));
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses each key this long after the last, however they will be taken.
    pub(crate) fn type_out(&mut self, keys: &str, millis: u64) -> &mut Terminal {
        self.press(&keys[..1]);
        for key in keys[1..].chars() {
            std::thread::sleep(Duration::from_millis(millis));
            self.last_key = None;
            self.press(&key.to_string());
        }
        self
    }

    #[track_caller]
    pub(crate) fn see(&mut self, text: &str) -> &mut Terminal {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until the hand to play has this total.
    #[track_caller]
    pub(crate) fn see_hand(&mut self, total: u8) -> &mut Terminal {
        let marks = [format!("►{total} "), format!(">{total} ")];
        self.until(&marks[0], |screen| marks.iter().any(|mark| screen.contents().contains(mark)))
    }

    #[track_caller]
    pub(crate) fn see_no(&mut self, text: &str) -> &mut Terminal {
        self.until(&format!("the end of {text}"), |screen| !screen.contents().contains(text))
    }

    #[track_caller]
    pub(crate) fn until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Terminal {
        let deadline = Instant::now() + PATIENCE;
        while !(self.is_between_frames() && holds(self.screen())) {
            assert!(self.read(deadline).is_ok(), "never saw {what:?} on:\n{}", self.text());
        }
        self
    }

    /// A full-screen frame ends by hiding the cursor or by placing it.
    fn is_between_frames(&self) -> bool {
        let last_escape = self.bytes.rsplit(|&byte| byte == 0x1B).next().unwrap_or_default();
        let last_escape = last_escape.strip_suffix(b"\x07").unwrap_or(last_escape);
        !self.screen().alternate_screen()
            || last_escape == b"[?25l"
            || (!self.screen().hide_cursor() && last_escape.ends_with(b"H"))
    }

    fn read(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let bytes = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))?;
        self.emulator.process(&bytes);
        self.bytes.extend(bytes);
        Ok(())
    }

    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub(crate) fn text(&self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// The row that shows the keys that play the game.
    pub(crate) fn moves(&self) -> String {
        self.text().split('\n').nth_back(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn bells(&self) -> usize {
        self.emulator.callbacks().0
    }

    pub(crate) fn has_shown(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.bytes).contains(text)
    }

    pub(crate) fn resize(&mut self, (cols, rows): (u16, u16)) -> &mut Terminal {
        self.emulator.screen_mut().set_size(rows, cols);
        self.emulator.process(b"\x1b[2J");
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Tells the program of a size that the emulator could not hold.
    pub(crate) fn claim_size(&mut self, (cols, rows): (u16, u16)) -> &mut Terminal {
        self.emulator.screen_mut().set_size(150, 400);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn terminate(&mut self) -> &mut Terminal {
        self.signal("TERM")
    }

    pub(crate) fn signal(&mut self, name: &str) -> &mut Terminal {
        let pid = self.child.process_id().unwrap();
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).status().unwrap().success());
        self
    }

    /// Waits for the client to end, checks that it gave the terminal back, and returns whether it succeeded.
    #[track_caller]
    pub(crate) fn ends_well(&mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        let ending = std::iter::repeat_with(|| self.read(deadline)).find_map(Result::err);
        assert_eq!(ending, Some(RecvTimeoutError::Disconnected), "it did not end:\n{}", self.text());
        let screen = self.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.cooked);
        self.child.wait().unwrap().success()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}
