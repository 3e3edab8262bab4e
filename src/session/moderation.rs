//! Keeping order: a maker's kick, a player's report, and all that an admin can do.

use blackjack_protocol::message::ReportKind;
use blackjack_protocol::request::Sanction;
use blackjack_protocol::words::report_summary;
use blackjack_protocol::{Code, Error, Message, Name};

use super::context::Context;
use super::{access, at_table, chat, record};
use crate::mail::{Dismissal, Mail};
use crate::model::stored::{self, Holding, Report};
use crate::model::{Audience, Kick, Move, PlayerId};
use crate::table::Retry;

const USUAL_PAGE: u32 = 10;
const LONGEST_PAGE: u32 = 50;

async fn require_admin(cx: &mut Context) -> Result<(), Error> {
    cx.take_costly()?;
    let refusal = || Error::new(Code::NotAllowed, "Only an admin can do that.").advise("report NAME", "tell one");
    if access::is_admin(cx).await? { Ok(()) } else { Err(refusal()) }
}

fn draft(cx: &Context, kind: ReportKind, name: Option<&Name>) -> Report {
    Report::new(cx.parts().clock.timestamp(), kind, Some(cx.player().name().clone()), name.cloned())
}

fn draft_sanction(
    cx: &Context,
    kind: ReportKind,
    Sanction { name, minutes, reason }: &Sanction,
) -> Result<Report, Error> {
    draft(cx, kind, Some(name)).with_terms(*minutes, reason.as_deref())
}

/// Whoever was just heard under this name is meant, whatever they are called now.
async fn find(cx: &mut Context, kind: ReportKind, name: &Name) -> Result<stored::Player, Error> {
    record::flush(cx).await;
    if let Some(speaker) = cx.recent_chat().speaker(name).filter(|_| kind != ReportKind::Unban)
        && let Some(player) = cx.meanwhile(cx.store().player(speaker)).await?
    {
        return Ok(player);
    }
    cx.meanwhile(cx.store().player_named(kind, name.clone())).await?
}

/// Returns what was done, as a sentence.
async fn carry_out(cx: &mut Context, report: Report, about: Option<PlayerId>) -> Result<String, Error> {
    cx.meanwhile(cx.store().moderate(report.clone(), about)).await?;
    let summary = report_summary(&report.numbered(0));
    cx.log(|| tracing::info!(?summary, "moderation"));
    Ok(summary)
}

/// Silences or bans someone.
pub(super) async fn sanction(cx: &mut Context, kind: ReportKind, asked: Sanction) -> Result<Message, Error> {
    require_admin(cx).await?;
    let (report, player) = (draft_sanction(cx, kind, &asked)?, find(cx, kind, &asked.name).await?);
    let (id, name) = (player.id, player.profile.name);
    if player.is_admin {
        return Err(Error::new(Code::NotAllowed, format!("{name} is an admin. Only the host can change that.")));
    }
    let report = Report { name: Some(name.clone()), ..report };
    let notice = carry_out(cx, report.clone(), Some(id)).await?;
    cx.parts().online.tell(id, Mail::Notice(notice));
    Ok(Message::done(if kind == ReportKind::Ban {
        cx.parts().online.tell(id, Mail::Dismiss(Dismissal::Banned(id)));
        report.ban_notice(&name)
    } else {
        format!("{name} is silenced{}.", report.until().wait_from(report.time))
    }))
}

pub(super) async fn unban(cx: &mut Context, name: &Name) -> Result<Message, Error> {
    require_admin(cx).await?;
    let stored::Player { id, profile, .. } = find(cx, ReportKind::Unban, name).await?;
    carry_out(cx, draft(cx, ReportKind::Unban, Some(&profile.name)), Some(id)).await?;
    cx.parts().online.tell(id, Mail::Notice("You may talk again.".into()));
    Ok(Message::done(format!("{} may play and talk again.", profile.name)))
}

pub(super) async fn announce(cx: &mut Context, text: &str) -> Result<Message, Error> {
    require_admin(cx).await?;
    let text = chat::checked(text)?;
    cx.take_chat("announcements")?;
    let message = format!("{} (admin) announces: {text}", cx.player().name());
    carry_out(cx, Report { reason: Some(text), ..draft(cx, ReportKind::Announce, None) }, None).await?;
    cx.parts().online.tell_everywhere(&Mail::broadcast(Audience::All, Message::Notice { message }));
    cx.read_mail_now().await;
    Ok(Message::OK)
}

/// An admin's reaches the person wherever they are. Anyone else's is for the sender's own table to judge.
pub(super) async fn kick(cx: &mut Context, asked: Sanction) -> Result<Message, Error> {
    cx.take_costly()?;
    let (report, by_admin) = (draft_sanction(cx, ReportKind::Kick, &asked)?, access::is_admin(cx).await?);
    let newcomers = report.time..report.address_barred_until();
    let kick = |name| Move::Kick(Box::new(Kick { name, by_admin, newcomers }));
    if !by_admin {
        return at_table::make_move(cx, kick(asked.name)).await;
    }
    // A name that nobody has may be a bot's.
    let stored::Player { id, profile, .. } = match find(cx, ReportKind::Kick, &asked.name).await {
        Err(nobody) if nobody.code == Code::NoSuchPlayer && cx.visit().is_some() => {
            return at_table::make_move(cx, kick(asked.name)).await;
        }
        found => found?,
    };
    let (holdings, tables) = (cx.meanwhile(cx.store().holdings(id)).await?, cx.tables().clone());
    let held = holdings.iter().flat_map(|it| it.all()).filter(|held| !matches!(held.holding, Holding::Stake(_)));
    let table = match held.min_by_key(|held| held.holding != Holding::Place) {
        Some(held) => cx.meanwhile(tables.with_id(held.table, &mut Retry::new())).await?,
        None => None,
    };
    let nowhere = || Error::new(Code::NoSuchPlayer, format!("{} is at no table.", asked.name)).name(&asked.name);
    let reply = at_table::move_at(cx, &table.ok_or_else(nowhere)?, kick(profile.name.clone())).await?;
    let notice = carry_out(cx, Report { name: Some(profile.name), ..report }, Some(id)).await?;
    cx.parts().online.tell(id, Mail::Notice(notice));
    Ok(reply.into_message())
}

pub(super) async fn unkick(cx: &mut Context, name: Name) -> Result<Message, Error> {
    cx.take_costly()?;
    let (report, by_admin) = (draft(cx, ReportKind::Unkick, Some(&name)), access::is_admin(cx).await?);
    let reply = at_table::make_move(cx, Move::Unkick { name, by_admin }).await?;
    if by_admin {
        carry_out(cx, report, None).await?;
    }
    Ok(reply)
}

pub(super) async fn report(cx: &mut Context, name: &Name, reason: Option<String>) -> Result<Message, Error> {
    cx.take_costly()?;
    let player = find(cx, ReportKind::Report, name).await?;
    if player.id == cx.player().id() {
        return Err(Error::new(Code::NotAllowed, "That is you."));
    }
    let report = draft(cx, ReportKind::Report, Some(&player.profile.name)).with_terms(None, reason.as_deref())?;
    cx.parts().limits.reports.take(cx.address())?;
    let message = carry_out(cx, Report { chat: cx.recent_chat().lines(), ..report }, None).await?;
    let admins = cx.meanwhile(cx.store().admins()).await.unwrap_or_default();
    cx.broadcast(admins, Audience::All, Message::Notice { message }).await;
    Ok(Message::done(format!("The admins have your report. You can also mute {}.", player.profile.name)))
}

pub(super) async fn reports(cx: &mut Context, count: Option<u32>, before: Option<u64>) -> Result<Message, Error> {
    require_admin(cx).await?;
    let count = record::page_size(count, USUAL_PAGE, LONGEST_PAGE)?;
    let (reports, next) = cx.meanwhile(cx.store().reports(before.unwrap_or(u64::MAX), count)).await?;
    Ok(Message::Reports { reports, next })
}
