//! Every command: its spellings, and what `help` says of it.

use blackjack_engine::wording::{excerpt, near_miss};

use crate::{Code, Error};

pub(super) const IN_LOBBY: &str = "Type play for blackjack, twentyone for a game alone, learn if new, or help.";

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
    command("surrender", &["r", "rescue"], "give up this hand, and lose only half your bet"),
    command("insure", &["y", "yes", "insurance"], "stake half your bet on the dealer having blackjack; pays 2:1"),
    command("decline", &["n", "no"], "take no insurance"),
    command("bet AMOUNT [seat=N]", &[], "bet whole chips, min or max; two seats: bet 10 50, or 10 0"),
    command("side NAME AMOUNT [seat=N]", &["side_bet"], "make a side bet, before your main bet; see help side"),
    command("deal", &["ready"], "play the next round, with the same bet as last time"),
    command("rebet", &["repeat"], "the same, with last time's side bets too"),
    command("clear", &[], "take your bet back before the deal"),
    command("pass", &[], "sit this round out"),
    command("back", &[], "play on, after missing two clocks"),
    command("play [GAME]", &[], "sit down at a table; play classic is the plain game"),
    command("help [TOPIC]", &["?"], "explain a command or a topic"),
    command("hint", &[], "the best play for your hand"),
    command("why", &["explain"], "the reason for the best play, now or on your last decision"),
    command("look", &[], "show the table, its rules and everyone's cards"),
    command("who", &["people", "players"], "list the people at the table, watchers too"),
    command("leave", &[], "go back to the lobby"),
    command("quit", &["exit", "bye"], "close the connection"),
    command("twentyone [cards=A,10] [seed=N]", &["twenty-one"], "play Twenty-One: five quick rounds, alone"),
    command("again", &["rematch"], "play the last tournament or Twenty-One again"),
    command("cancel", &[], "leave Twenty-One before your first move, as leave does"),
    command("tables [COUNT] [after=NAME]", &[], "list the public tables"),
    command("join [TABLE] [SEAT]", &["sit"], "sit at a table; at your own, take one more seat"),
    command("unseat SEAT", &[], "give an extra seat back"),
    command("create [TABLE] [PRESET] [KEY=VALUE]", &[], "make a table; help rules lists the keys"),
    command("watch TABLE", &[], "watch a table without playing"),
    command("wait [TABLE]", &["queue"], "get in line for a seat at a full table"),
    command("standings [reset]", &["scores"], "who is ahead at this table; its maker can reset them"),
    command("tournament [NAME] [PRESET] [KEY=VALUE]", &[], "make a tournament, and enter it"),
    command("tournaments", &[], "list the public tournaments"),
    command("start", &[], "start the tournament that you made"),
    command("pause", &[], "stop the tournament that you made, until unpause"),
    command("unpause", &[], "go on with it"),
    command("withdraw", &["forfeit"], "give up your tournament for good"),
    command("club [NAME]", &[], "make or see a lasting group of friends; see help club"),
    command("clubs", &[], "list your clubs"),
    command("season [CLUB] [NUMBER|close]", &["seasons"], "who leads your club's season"),
    command("tell CLUB TEXT", &[], "talk to every member of your club who is online"),
    command("say TEXT", &[], "talk to the table"),
    command("mute NAME", &[], "stop hearing someone"),
    command("unmute NAME", &[], "hear them again"),
    command("bot PLAYER", &[], "seat a computer player, as in: bot basic"),
    command("bots", &[], "describe the computer players"),
    command("kick NAME", &["remove"], "send a bot or a person from your table"),
    command("unkick NAME", &[], "let a person come back"),
    command("report NAME [REASON]", &[], "tell the admins about someone, with your latest chat"),
    command("silence NAME [MINUTES] [REASON]", &[], "stop someone's chat"),
    command("ban NAME [MINUTES] [REASON]", &[], "shut someone out"),
    command("unban NAME", &["unsilence"], "end a ban or a silence"),
    command("announce TEXT", &[], "send everyone a notice"),
    command("reports [COUNT] [before=N]", &[], "list the reports, and all that admins have done"),
    command("count [SYSTEM]", &[], "the count of the cards shown, as in: count zen"),
    command("review [COUNT] [own|practice] [before=N]", &[], "go over your recent decisions"),
    command(
        "learn",
        &["tutorial"],
        "play a few guided hands that teach the game; also learn free-bet or learn spanish-21",
    ),
    command("drill [KIND]", &["train", "quiz"], "practise the best play or counting; see help drill"),
    command("plan [WORDS|off]", &[], "see or set a counter's plan; see help plan"),
    command("exam [shoes=N] [players=N] [seconds=N]", &[], "play whole shoes by your plan, and be marked at the end"),
    command("answer NUMBER", &[], "answer a drill; the number alone will do"),
    command("coach [basic|counter|exact|off] [SYSTEM]", &[], "have your mistakes corrected as you play"),
    command("progress", &[], "what your mistakes cost, by day, and your weak spots"),
    command("chart [PRESET] [KEY=VALUE]", &["strategy"], "basic strategy for this table, or for any rules"),
    command("odds HAND vs CARD [KEY=VALUE]", &[], "the odds of any hand, as in: odds A 7 vs 9"),
    command("balance", &["me"], "your name, your chips, and your code for resume"),
    command("rebuy", &[], "get fresh chips when you cannot cover the lowest bet"),
    command("stats", &[], "your wins, losses and net chips"),
    command("history [COUNT] [before=N]", &[], "your last rounds"),
    command("leaderboard [net|twentyone|tournaments]", &[], "the best players"),
    command("name NAME", &[], "choose another name"),
    command("register NAME PASSWORD", &[], "make an account, which keeps your chips"),
    command("login NAME PASSWORD", &[], "return to your account"),
    command("logout", &[], "become a guest again"),
    command("password OLD NEW", &[], "change it; with spaces in either, type OLD -> NEW"),
    command("keys [remove FINGERPRINT]", &[], "list your account's SSH keys, or remove one"),
    command("delete PASSWORD", &["delete_account"], "delete your account for good"),
    command("resume CODE", &[], "get your chips and your seat back on a new connection"),
    command("entropy VALUE [shoe=HASH]", &[], "add randomness of your own to the next shuffle"),
    command("shoe HASH", &[], "the seed of a finished shoe; look shows the hash"),
    command("mode json|words", &[], "switch between words and JSON"),
    command("ping", &[], "check that the server is there"),
];

/// What players say, and the command that it comes to.
pub(super) const SAYINGS: &[(&[&str], &str)] = &[
    (&["max", "max bet", "all in", "all-in", "allin", "bet all", "bet all in", "bet it all"], "bet max"),
    (&["min", "min bet"], "bet min"),
    (&["even", "even money", "take even money", "take insurance"], "insure"),
    (&["no insurance", "no thanks"], "decline"),
    (&["play on"], "decline"),
    (&["side", "side bet", "side bets"], "help side"),
    (&["sit out"], "pass"),
    (&["i'm back", "im back", "i am back"], "back"),
    (&["who is here", "who's here"], "who"),
    (&["play blackjack", "play casino", "blackjack"], "play"),
    (&["play vegas", "play las vegas", "play las vegas strip", "play strip"], "play vegas-strip"),
    (&["play twentyone", "play twenty-one", "play twenty one", "play 21", "twenty one"], "twentyone"),
    (&["reset standings", "reset_standings"], "standings reset"),
    (&["start tournament", "start the tournament"], "start"),
    (&["resume", "resume tournament", "resume the tournament"], "unpause"),
    (&["why"], "why"),
    (&["coach on"], "coach basic"),
    (&["basic strategy"], "chart"),
    (&["weak spots", "weakest"], "progress"),
    (&["play again"], "again"),
    (&["help me", "what now", "what do i do"], "help"),
    (&["rules", "how to play", "how do i play"], "help game"),
    (&["chips", "my chips"], "balance"),
    (&["lesson", "lessons", "teach me"], "learn"),
    (&["practice", "practise"], "drill"),
];

/// Each way to start a command, with that command's name.
pub fn spellings() -> impl Iterator<Item = (&'static str, &'static str)> {
    let words = COMMANDS.iter().flat_map(|command| {
        command.aliases.iter().copied().chain([command.name()]).map(|spelling| (spelling, command.name()))
    });
    let sayings = SAYINGS.iter().flat_map(|(sayings, meant)| {
        sayings.iter().map(|&saying| (saying, meant.split(' ').next().unwrap_or_default()))
    });
    words.chain(sayings)
}

/// Whether some command, in any of its spellings, starts with these letters.
pub fn starts_command(letters: &str) -> bool {
    spellings().any(|(known, _)| known.get(..letters.len()).is_some_and(|start| start.eq_ignore_ascii_case(letters)))
}

/// Whether a line that starts with this word is a command.
pub fn is_command(word: &str) -> bool {
    Command::find(word).is_some()
}

impl Command {
    pub(super) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub(super) fn find(word: &str) -> Option<&'static Command> {
        let is_word = |known: &str| known.eq_ignore_ascii_case(word);
        COMMANDS.iter().find(|command| is_word(command.name()) || command.aliases.iter().copied().any(is_word))
    }

    /// The command that a mistyped word was surely meant for.
    pub(super) fn near(word: &str) -> Option<&'static str> {
        near_miss(word, COMMANDS.iter().map(Command::name))
    }

    pub(super) fn unknown(word: &str) -> Error {
        let unknown = format!("There is no command '{}'.", excerpt(word));
        match Command::near(word) {
            Some(meant) => Error::new(Code::BadRequest, format!("{unknown} Did you mean {meant}?")),
            None => Error::new(Code::BadRequest, unknown).advise("help", "see what you can do"),
        }
    }

    /// The error for arguments that do not fit.
    pub(super) fn misused(&self, fault: &str) -> Error {
        Error::new(Code::BadRequest, format!("{fault} The command is: {}", self.usage))
    }
}
