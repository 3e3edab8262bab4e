//! The form for a new table, tournament or drill. It writes a command, and the server judges that.

use blackjack_engine::{Description, Preset, Rules, SystemName};
use blackjack_protocol::message::Settings;
use blackjack_protocol::request::{Create, CreateTournament};
use blackjack_protocol::{Error, Name, Request, words};

const LONGEST_VALUE: usize = 20;

const NAME: Description =
    Description::new("Name", "What friends type to join. Leave it empty to get one.").keyed("table");
const GAME: Description = Description::new("Game", "").keyed("preset");

const DRILL: Description = Description::new("Drill", "What you miss comes back, soon and on later days.").keyed("kind");
const PART: Description = Description::new("Hands", "For basic strategy: the part of the chart to ask.").keyed("part");
const SHOW: Description = Description::new("Show", "For the running count: how the cards come.").keyed("show");
const LENGTH: Description = Description::new("Cards", "For the running count: how many to count.").keyed("length");
const SECONDS: Description =
    Description::new("Seconds", "For the running count: how long each card, pair or round stays.").keyed("seconds");
const SYSTEM: Description =
    Description::new("System", "How cards are counted. The coach sets your own.").keyed("system");

const DRILLS: [(&str, &str); 5] = [
    ("basic", "basic strategy"),
    ("indices", "index plays"),
    ("count", "running count"),
    ("truecount", "true count"),
    ("exam", "the exam"),
];

#[derive(Clone, Copy, PartialEq)]
enum Makes {
    Table,
    Tournament,
    Drill,
}

pub(super) struct Field {
    key: &'static str,
    pub(super) label: &'static str,
    pub(super) help: &'static str,
    /// Each value with its label. A field with none is typed.
    choices: Vec<(String, String)>,
    value: String,
    /// The value that needs no mention.
    usual: String,
    moot_when: &'static [(&'static str, &'static str)],
}

impl Field {
    fn new(description: &Description) -> Field {
        let (key, label, help) = (description.key(), description.label(), description.help());
        let (choices, moot_when) = (description.choices(), description.moot_when());
        Field { key, label, help, choices, value: String::new(), usual: String::new(), moot_when }
    }

    pub(super) fn is_typed(&self) -> bool {
        self.choices.is_empty()
    }

    pub(super) fn shown(&self) -> &str {
        self.choices.iter().find(|(value, _)| *value == self.value).map_or(&self.value, |(_, label)| label)
    }
}

pub(super) struct Form {
    makes: Makes,
    pub(super) fields: Vec<Field>,
    pub(super) selected: usize,
    pub(super) refusal: Option<String>,
    /// Nothing has been typed since the field was selected or sent, so typing replaces its value.
    is_fresh: bool,
}

impl Form {
    pub(super) fn table() -> Form {
        let practice = Create::PRACTICE.iter().filter(|setting| setting.range().is_some());
        Form::new(Makes::Table, &NAME, Create::SETTINGS.iter().chain(practice))
    }

    pub(super) fn tournament() -> Form {
        let mut form = Form::new(Makes::Tournament, &NAME, CreateTournament::FORMAT.iter().chain(Create::SETTINGS));
        if let Ok(usual) = CreateTournament::default().plan() {
            form.start_from(usual.settings().entries());
            form.start_from([("chips", usual.chips().to_string()), ("advance", usual.advance().to_string())]);
            form.start_from([("late_entry", usual.late_entry().to_string())]);
            // It is always written, since a late elimination would otherwise lengthen what the form shows.
            let rounds = form.fields.iter_mut().filter(|field| field.key == "rounds");
            rounds.for_each(|field| field.value = usual.rounds().to_string());
        }
        form
    }

    pub(super) fn drill() -> Form {
        let mut form = Form::new(Makes::Drill, &DRILL, [PART, SHOW, LENGTH, SECONDS, SYSTEM].iter());
        let plain = |values: &str| values.split(' ').map(|value| (value.into(), value.into())).collect();
        for field in &mut form.fields {
            field.choices = match field.key {
                "kind" => DRILLS.map(|(kind, label)| (kind.into(), label.into())).into(),
                "part" => plain("all hard soft pairs surrender"),
                "show" => plain("singles pairs rounds"),
                "system" => {
                    let named = SystemName::all().iter().map(|system| (system.name().into(), system.title().into()));
                    [(String::new(), "your own".into())].into_iter().chain(named).collect()
                }
                _ => continue,
            };
        }
        form.fields[1].choices[0].1 = "Casino, or your plan's".into();
        let usual = [("kind", "basic"), ("part", "all"), ("show", "singles"), ("length", "20"), ("seconds", "1")];
        form.start_from(usual.map(|(key, value)| (key, value.to_owned())));
        form
    }

    pub(super) fn title(&self) -> &'static str {
        match self.makes {
            Makes::Table => "New table",
            Makes::Tournament => "New tournament",
            Makes::Drill => "Drill",
        }
    }

    /// What Enter does.
    pub(super) fn verb(&self) -> &'static str {
        if self.makes == Makes::Drill { "start" } else { "create" }
    }

    /// Whether a field has any use, given the kind of drill and the other rules. One that was changed stays in view.
    pub(super) fn applies(&self, field: &Field) -> bool {
        match field.key {
            "part" => self.fields[0].value == "basic",
            "show" | "length" | "seconds" => self.fields[0].value == "count",
            "system" => !["basic", "exam"].contains(&self.fields[0].value.as_str()),
            _ if field.value != field.usual => true,
            _ => !self.fields.iter().any(|other| field.moot_when.contains(&(other.key, &other.value))),
        }
    }

    fn new(makes: Makes, first: &'static Description, settings: impl Iterator<Item = &'static Description>) -> Form {
        let fields = [first, &GAME].into_iter().chain(settings).chain(Rules::DESCRIPTIONS).map(Field::new).collect();
        let mut form = Form { makes, fields, selected: 0, refusal: None, is_fresh: true };
        form.fields[1].choices = Preset::ALL.iter().map(|it| (it.name().into(), it.label().into())).collect();
        form.start_from(Settings::default().entries());
        form.adopt(Preset::default());
        form
    }

    /// The fields from here on are the rules.
    pub(super) fn first_rule(&self) -> usize {
        self.fields.len() - Rules::DESCRIPTIONS.len()
    }

    fn adopt(&mut self, preset: Preset) {
        self.fields[1].help = preset.help();
        self.start_from(preset.rules().entries().into_iter().chain([("preset", preset.to_string())]));
    }

    fn start_from(&mut self, entries: impl IntoIterator<Item = (&'static str, String)>) {
        for (key, value) in entries {
            if let Some(field) = self.fields.iter_mut().find(|field| field.key == key) {
                (field.value, field.usual) = (value.clone(), value);
            }
        }
    }

    pub(super) fn select(&mut self, step: isize) {
        let next = (1..).map(|steps| wrapped(self.selected, steps * step, self.fields.len()));
        self.selected = next.take(self.fields.len()).find(|&index| self.applies(&self.fields[index])).unwrap_or(0);
        self.is_fresh = true;
    }

    pub(super) fn cycle(&mut self, step: isize) {
        let field = &mut self.fields[self.selected];
        let Some(now) = field.choices.iter().position(|(value, _)| *value == field.value) else { return };
        field.value = field.choices[wrapped(now, step, field.choices.len())].0.clone();
        if let ("preset", Ok(preset)) = (field.key, field.value.parse()) {
            self.adopt(preset);
        }
    }

    /// `None` is Backspace.
    pub(super) fn edit(&mut self, typed: Option<char>) {
        let field = &mut self.fields[self.selected];
        match typed {
            Some(' ') if field.key != "table" => return self.cycle(1),
            Some(c) if field.choices.iter().any(|(value, _)| *value == c.to_string()) => field.value = c.into(),
            _ if !field.is_typed() => {}
            Some(c) if self.is_fresh => field.value = c.into(),
            Some(c) if field.value.chars().count() < LONGEST_VALUE => field.value.push(c),
            Some(_) => {}
            None => drop(field.value.pop()),
        }
        self.is_fresh = false;
    }

    fn name(&self) -> String {
        let name = self.fields.iter().filter(|field| field.key == "table");
        name.flat_map(|field| field.value.split_whitespace()).collect::<Vec<_>>().join("-")
    }

    /// The rules that would come of naming only the fields that have been changed. One may follow from another.
    fn implied_rules(&self) -> Vec<(&'static str, String)> {
        let changed = self.fields[self.first_rule()..].iter().filter(|field| field.value != field.usual);
        let changed = changed.map(|field| (field.key.into(), field.value.clone()));
        Rules::typed(&self.fields[1].value, changed).map_or(Vec::new(), |rules| rules.entries())
    }

    /// What one would type for the same table.
    pub(super) fn command(&self) -> String {
        let implied = self.implied_rules();
        let needs_naming = |field: &Field| {
            field.value != field.usual || implied.iter().any(|(key, value)| *key == field.key && *value != field.value)
        };
        let words =
            self.fields.iter().filter(|field| self.applies(field) && !field.value.trim().is_empty()).filter_map(
                |field| match field.key {
                    "table" => Some(self.name()),
                    // A drill's game is the plan's unless another is chosen.
                    "preset" if self.makes == Makes::Drill && field.value == Preset::default().name() => None,
                    "preset" | "kind" => Some(field.value.clone()),
                    key => needs_naming(field).then(|| format!("{key}={}", field.value)),
                },
            );
        let command = match self.makes {
            Makes::Table => "create",
            Makes::Tournament => "tournament",
            Makes::Drill => "drill",
        };
        format!("{command} {}", words.collect::<Vec<_>>().join(" "))
    }

    pub(super) fn submit(&mut self) -> Result<Request, Error> {
        self.is_fresh = true;
        // A name such as `decks=2` must not be read as a rule.
        Some(self.name()).filter(|name| !name.is_empty()).map(|name| name.parse::<Name>()).transpose()?;
        words::parse(&self.command())
    }
}

fn wrapped(index: usize, step: isize, count: usize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}
