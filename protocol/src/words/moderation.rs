//! The commands that keep order, and the words for the list of reports.

use super::commands::Command;
use super::page::{Page, date_and_time, span};
use crate::message::{Report, ReportKind};
use crate::request::Sanction;
use crate::{Error, Name};

pub(super) const HELP: &str = "\
Anyone can mute NAME, or report NAME REASON, which shows the admins your chat.
The host makes an admin with blackjack-server admin NAME. From anywhere, they can:
  kick NAME           remove someone from their table or tournament
  silence NAME        stop their chat
  ban NAME            shut them out, and newcomers from their address for a day
  unban NAME          end a ban or a silence
  announce TEXT       send everyone a notice
  reports             list reports, and all that admins have done
The first three take a time and a reason, as in: ban bob 2 hours spam";

fn split_word(text: &str) -> (&str, &str) {
    text.trim().split_once(char::is_whitespace).map_or((text.trim(), ""), |(word, rest)| (word, rest.trim()))
}

/// `bob`, and whatever follows it.
pub(super) fn name_and_text(command: &Command, typed: &str) -> Result<(Name, Option<String>), Error> {
    match split_word(typed) {
        ("", _) => Err(command.misused("Which name?")),
        (name, text) => {
            let name = name.strip_prefix("name=").unwrap_or(name).parse()?;
            Ok((name, Some(text.to_owned()).filter(|text| !text.is_empty())))
        }
    }
}

/// `bob`, `bob 30`, `bob 2h spam` or `bob 2 days spam`.
pub(super) fn sanction(command: &Command, typed: &str) -> Result<Sanction, Error> {
    let (name, text) = name_and_text(command, typed)?;
    let text = text.unwrap_or_default();
    let (minutes, reason) = length(&text).map_or((None, text.as_str()), |(minutes, rest)| (Some(minutes), rest));
    Ok(Sanction { name, minutes, reason: Some(reason.to_owned()).filter(|reason| !reason.is_empty()) })
}

/// The minutes that a text starts with, and the rest of it.
fn length(text: &str) -> Option<(f64, &str)> {
    let unit = |word: &str| match word.to_lowercase().trim_end_matches(['s', ',']) {
        "m" | "min" | "minute" => Some(1.0),
        "h" | "hr" | "hour" => Some(60.0),
        "d" | "day" => Some(1440.0),
        "w" | "week" => Some(10_080.0),
        _ => None,
    };
    let text = text.strip_prefix("for ").or(text.strip_prefix("minutes=")).unwrap_or(text);
    let (word, rest) = split_word(text);
    let (digits, suffix) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let number = digits.parse::<f64>().ok().filter(|number| (number * 10_080.0).is_finite())?;
    match (suffix, split_word(rest)) {
        ("", (next, after)) if let Some(unit) = unit(next) => Some((number * unit, after)),
        ("", _) => Some((number, rest)),
        _ => Some((number * unit(suffix)?, rest)),
    }
}

/// Who did what to whom, as a sentence.
pub fn report_summary(report: &Report) -> String {
    let by = report.by.as_ref().map_or("The host", Name::as_str);
    let name = report.name.as_ref().map_or("", Name::as_str);
    let deed = match report.kind {
        ReportKind::Report => format!("reported {name}"),
        ReportKind::Kick => format!("kicked {name}"),
        ReportKind::Unkick => format!("let {name} back"),
        ReportKind::Silence => format!("silenced {name}"),
        ReportKind::Ban => format!("banned {name}"),
        ReportKind::Unban => format!("unbanned {name}"),
        ReportKind::Announce => "announced".to_owned(),
        ReportKind::MakeAdmin => format!("made {name} an admin"),
        ReportKind::UndoAdmin => format!("made {name} an ordinary player"),
    };
    let length = report.minutes.map(|minutes| format!(" for {}", span(minutes * 60.0))).unwrap_or_default();
    format!("{by} {deed}{length}{}", report.reason.as_ref().map_or(".".to_owned(), |reason| format!(": {reason}")))
}

pub(super) fn list(page: &mut Page, reports: &[Report], next: Option<u64>) {
    if reports.is_empty() {
        page.say("Nothing has been reported, and no admin has acted.");
    }
    for report in reports {
        page.say(format!("#{} {} {}", report.number, date_and_time(report.time), report_summary(report)));
        report.chat.iter().for_each(|line| page.chat(line));
    }
    if let Some(next) = next {
        page.say(format!("For earlier ones, give before={next}"));
    }
}
