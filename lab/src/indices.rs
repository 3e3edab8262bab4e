//! `indices`: what a counting system is worth, and where it changes a play.

use std::io::Write;
use std::path::PathBuf;

use blackjack_strategy::{Analysis, Deviation, Index, Indices, Method, Row};
use serde_json::{Value, json};

use crate::counting::{BackCounting, ChosenSystem, CountFlags, Precision, describe, index_file};
use crate::options::{Common, Threads, count, file_to_write, spread};
use crate::output::{self, signed};
use crate::study::USUAL_SPREAD;

/// In Hi-Lo's points. It takes in the indices that are commonly learnt.
const USUAL_REACH: f64 = 6.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A name that `systems` lists, or a TOML file with your own tags
    #[arg(long, value_name = "NAME", default_value = "hi-lo")]
    system: PathBuf,
    /// Show the true counts this far from zero [default: 6 for Hi-Lo, and more for larger tags]
    #[arg(long, value_name = "N", value_parser = count(1..=100))]
    within: Option<u64>,
    /// List the N most valuable instead, as whole counts, with what each adds
    #[arg(long, value_name = "N", value_parser = count(1..=1000))]
    top: Option<u64>,
    /// The spread that they are ranked for
    #[arg(long, value_name = "N", default_value_t = USUAL_SPREAD.into(), value_parser = spread)]
    spread: u64,
    /// Write those, or all of them, to a file that you can edit and give to --indices
    #[arg(long, value_name = "FILE.csv", value_parser = file_to_write(&["csv"]))]
    out: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    count_flags: CountFlags,
    #[command(flatten)]
    back_counting: BackCounting,
}

/// A system's indices as they are derived: exact true counts, or the running counts that stand for them.
struct Derived<'a> {
    indices: &'a Indices,
    method: &'a Method,
    within: i32,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { system, within, top, spread, out, common: Common { rules, json }, threads, count_flags, back_counting } =
        args;
    threads.start()?;
    let system = ChosenSystem::find(&system)?;
    let plan = count_flags.change(Precision::AsPeopleDo.plan(rules, system.system()))?;
    let (method, counted) = (plan.method(&rules), describe(&plan));
    let indices = Indices::derive(&rules, system.system());
    let within = within.map_or((USUAL_REACH * system.system().scale()).round().max(1.0) as i32, |within| within as i32);
    let derived = Derived { indices: &indices, method: &method, within };

    let lowest_played = back_counting.entry(&method, None)?.map(|entry| entry.leave);
    let mut ranked = indices.ranked(&method, Analysis::of(&rules).chart(), spread as u32, lowest_played);
    let total: f64 = ranked.iter().map(|(_, gain)| gain).sum();
    ranked.truncate(top.map_or(usize::MAX, |top| top as usize));
    if let Some(path) = &out {
        output::save(path, &index_file::write(ranked.iter().map(|&(deviation, _)| deviation.into()))?)?;
    }
    let is_ranked = top.is_some() || out.is_some() || count_flags.is_given();
    if json {
        let mut object = derived.as_json();
        object["rules"] = rules.to_string().into();
        object["system"] = system.name().into();
        if is_ranked {
            object["ranked"] = ranked.iter().map(ranked_as_json).collect();
        }
        return output::json(&object);
    }

    let (mut screen, title) = (output::stdout(), system.title());
    if !is_ranked {
        writeln!(
            screen,
            "{}\n{title}, from the exact odds of the typical shoe at each count:\n",
            output::rules(&rules)
        )?;
        return Ok(derived.print(&mut screen)?);
    }
    let rounds =
        lowest_played.map_or("playing every round".into(), |it| format!("sitting out below {}", output::count(it)));
    writeln!(screen, "{}\n{title}, {counted}.", output::rules(&rules))?;
    writeln!(screen, "What each index adds in 100 rounds, betting 1 to {spread} units and {rounds}:\n")?;
    Ok(output::table(&mut screen, &ranking(&ranked, total, &method))?)
}

fn when(above: bool, index: &str) -> String {
    format!("{} {index}", if above { "from" } else { "below" })
}

fn hand_name(deviation: &Deviation) -> String {
    deviation.row.map_or("any".into(), |row| row.to_string())
}

fn ranking(ranked: &[(Deviation, f64)], total: f64, method: &Method) -> Vec<Vec<String>> {
    let mut rows = vec![["hand", "play", method.count_name(), "units", "of all, so far"].map(String::from).to_vec()];
    let mut so_far = 0.0;
    for (number, (deviation, gain)) in (1..).zip(ranked) {
        so_far += gain;
        rows.push(vec![
            format!("{number:>3}  {} v {}", hand_name(deviation), deviation.upcard.value_label()),
            deviation.action.to_string(),
            when(deviation.above, &output::count(deviation.index)),
            signed(100.0 * gain, 4),
            if total > 0.0 { format!("{:.0}%", 100.0 * so_far / total) } else { "-".into() },
        ]);
    }
    rows
}

fn ranked_as_json((deviation, gain): &(Deviation, f64)) -> Value {
    let (section, row) = deviation.row.map(Row::place).unzip();
    json!({
        "hand": hand_name(deviation),
        "section": section,
        "row": row,
        "up": deviation.upcard.value_label(),
        "action": deviation.action,
        "index": deviation.index,
        "above": deviation.above,
        "gain_per_100_rounds": 100.0 * gain,
    })
}

impl Derived<'_> {
    fn is_running(&self) -> bool {
        self.method.system().goes_by_running_count()
    }

    fn index(&self, true_count: f64) -> f64 {
        if self.is_running() { self.method.count_at(true_count) } else { true_count }
    }

    fn plays(&self) -> impl Iterator<Item = &Index> {
        self.indices.plays().iter().filter(|play| play.true_count.abs() <= self.within.into())
    }

    fn left_out(&self) -> usize {
        self.indices.plays().len() - self.plays().count()
    }

    /// Each count with its return in percent.
    fn edges(&self) -> Vec<(i32, f64)> {
        let within = f64::from(self.within);
        let counts = self.index(-within) as i32..=self.index(within) as i32;
        let true_count = |count: f64| if self.is_running() { self.method.true_count_at(count) } else { count };
        counts.map(|count| (count, 100.0 * self.indices.edge(true_count(count.into())))).collect()
    }

    fn as_json(&self) -> Value {
        let key = self.method.count_name().replace(' ', "_");
        let edges = self.edges().into_iter().map(|(count, percent)| json!({ &key: count, "return_percent": percent }));
        let plays = self.plays().map(|play| {
            let (section, row) = play.row.place();
            json!({
                "hand": play.row.to_string(),
                "section": section,
                "row": row,
                "up": play.upcard.value_label(),
                "action": play.action,
                "index": self.index(play.true_count),
                "above": play.above,
            })
        });
        json!({
            format!("by_{key}"): edges.collect::<Value>(),
            "count": self.method.count_name(),
            "insurance": self.indices.insurance().map(|index| self.index(index)),
            "plays": plays.collect::<Value>(),
            "plays_left_out": self.left_out(),
        })
    }

    fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        let name = self.method.count_name();
        let mut rows = vec![vec![name.into(), "return".into()]];
        rows.extend(
            self.edges().into_iter().map(|(count, percent)| vec![output::count(count), signed(percent, 2) + "%"]),
        );
        output::table(out, &rows)?;
        writeln!(out)?;
        let at = |above, true_count| when(above, &signed(self.index(true_count), usize::from(!self.is_running())));
        let mut rows = vec![vec!["hand".into(), "play".into(), name.into()]];
        rows.extend(self.indices.insurance().map(|index| vec!["any v A".into(), "insure".into(), at(true, index)]));
        rows.extend(self.plays().map(|play| {
            let hand = format!("{} v {}", play.row, play.upcard.value_label());
            vec![hand, play.action.to_string(), at(play.above, play.true_count)]
        }));
        output::table(out, &rows)?;
        if let more @ 1.. = self.left_out() {
            writeln!(out, "\nLeft out: {more} beyond a true count of ±{}. --within 100 shows them.", self.within)?;
        }
        writeln!(out, "--top 20 ranks the most valuable.")
    }
}
