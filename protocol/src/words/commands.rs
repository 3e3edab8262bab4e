//! Every command: its spellings, and what `help` says of it.

use blackjack_engine::wording::{excerpt, nearest};

use crate::{Code, Error};

pub(super) struct Command {
    /// Starts with the command's name.
    pub(super) usage: &'static str,
    pub(super) aliases: &'static [&'static str],
    pub(super) does: &'static str,
}

const fn command(usage: &'static str, aliases: &'static [&'static str], does: &'static str) -> Command {
    Command { usage, aliases, does }
}

/// The most used come first, and so win a tie for the nearest to a mistyped word.
pub(super) const COMMANDS: &[Command] = &[
    command("hit", &["h"], "take another card"),
    command("stand", &["s", "stay", "stick"], "take no more cards"),
    command("double", &["d"], "double your bet, and take exactly one more card"),
    command("split", &["p"], "make two hands of a pair, each with its own bet"),
    command("surrender", &["r"], "give up this hand, and lose only half your bet"),
    command("insure", &["y", "yes", "insurance"], "stake half your bet on the dealer having blackjack; pays 2:1"),
    command("decline", &["n", "no"], "take no insurance"),
    command("bet AMOUNT [seat=N]", &[], "bet whole chips, min or max; the number alone works too"),
    command("deal", &["ready"], "play the next round, with the same bet as last time"),
    command("pass", &[], "sit this round out"),
    command("back", &[], "play on, after sitting out"),
    command("play", &[], "sit down at a table, with others if there are any"),
    command("help [TOPIC]", &["?"], "explain a command or a topic"),
    command("hint", &[], "the best play for your hand"),
    command("look", &[], "show the table, its rules and everyone's cards"),
    command("who", &[], "list the people at the table, watchers too"),
    command("leave", &[], "go back to the lobby"),
    command("quit", &["exit", "bye"], "close the connection"),
    command("twentyone [cards=A,10] [seed=N]", &["twenty-one"], "play Twenty-One: five quick rounds, alone"),
    command("again", &[], "play another game of Twenty-One"),
    command("cancel", &[], "leave Twenty-One before your first move, at no cost"),
    command("tables [COUNT] [after=NAME]", &[], "list the public tables"),
    command("join [TABLE] [SEAT]", &["sit"], "sit at a table; at your own, take one more seat"),
    command("unseat SEAT", &[], "give an extra seat back"),
    command("create [TABLE] [PRESET] [KEY=VALUE]", &[], "make a table; help rules lists the keys"),
    command("watch TABLE", &[], "watch a table without playing"),
    command("say TEXT", &[], "talk to the table"),
    command("mute NAME", &[], "stop hearing someone"),
    command("unmute NAME", &[], "hear them again"),
    command("bot PLAYER", &[], "seat a computer player, as in: bot basic"),
    command("bots", &[], "describe the computer players"),
    command("kick NAME", &["remove"], "send a bot or a person from your table"),
    command("count", &[], "the Hi-Lo count of the cards shown"),
    command("review", &[], "go over your recent decisions"),
    command("balance", &["me"], "your name, your chips, and your token for resume"),
    command("rebuy", &[], "get fresh chips when you have run out"),
    command("stats", &[], "your wins, losses and net chips"),
    command("history [COUNT] [before=N]", &[], "your last rounds"),
    command("leaderboard [net|twentyone]", &[], "the best players"),
    command("name NAME", &[], "choose your name as a guest"),
    command("register NAME PASSWORD", &[], "make an account, which keeps your chips"),
    command("login NAME PASSWORD", &[], "return to your account"),
    command("logout", &[], "become a guest again"),
    command("password OLD NEW", &[], "change it; with spaces in either, type OLD -> NEW"),
    command("delete PASSWORD", &["delete_account"], "delete your account for good"),
    command("resume TOKEN", &[], "get your seat back after losing the connection"),
    command("entropy VALUE [shoe=HASH]", &[], "add randomness of your own to the next shuffle"),
    command("shoe HASH", &[], "the seed of a finished shoe; look shows the hash"),
    command("mode json|words", &[], "switch between words and JSON"),
    command("ping", &[], "check that the server is there"),
];

impl Command {
    pub(super) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub(super) fn find(word: &str) -> Option<&'static Command> {
        let is_word = |known: &str| known.eq_ignore_ascii_case(word);
        COMMANDS.iter().find(|command| is_word(command.name()) || command.aliases.iter().copied().any(is_word))
    }

    pub(super) fn unknown(word: &str) -> Error {
        let meant = nearest(word, COMMANDS.iter().map(Command::name)).unwrap_or("help");
        let or_help = if meant == "help" { "" } else { " If not, type help." };
        Error::new(Code::BadRequest, format!("There is no command '{}'. Did you mean {meant}?{or_help}", excerpt(word)))
    }

    /// The error for arguments that do not fit.
    pub(super) fn misused(&self, fault: &str) -> Error {
        Error::new(Code::BadRequest, format!("{fault} The command is: {}", self.usage))
    }
}
