//! The descriptions of the rules and settings, and the page's copy of them.
//!
//! `UPDATE_SCHEMA=1 cargo test schema` rewrites that copy.

use blackjack_engine::{Description, Preset, Rules, SystemName};
use blackjack_protocol::Request;
use blackjack_protocol::message::Settings;
use blackjack_protocol::request::{Create, CreateTournament};
use blackjack_protocol::words::{command_groups, game_name, spellings};
use serde_json::{Value, json};

const PREAMBLE: &str = "\
// Generated from the server's own descriptions. To remake it: UPDATE_SCHEMA=1 cargo test schema

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{value: Value, label: string, phrase: string}} Choice
 * @typedef {{name: string, label: string, help: string, rules: Record<string, Value>}} Preset
 * @typedef {{name: import('../wire.js').SystemName, title: string}} System
 * @typedef {{heading: string, commands: {usage: string, does: string}[]}} CommandGroup
 *
 * @typedef {object} Option A rule or a setting.
 * @property {string} key
 * @property {string} label
 * @property {string} help A sentence for a newcomer.
 * @property {Value | null} default For a rule, what the first preset has.
 * @property {Choice[]} choices Empty where the value is typed.
 * @property {{min: number, max: number, whole: boolean, phrase: string, min_phrase: string} | null} number
 *   In `phrase`, {} stands for the number.
 * @property {Record<string, Value>} moot_when It makes no difference while any of these keys has that value.
 * @property {boolean} on_felt Whether an unusual value is printed on the felt.
 */
";

/// A typed value as the wire has it.
fn value(typed: &str) -> Value {
    typed.parse().unwrap_or_else(|_| typed.into())
}

fn option(option: &Description, usual: &[(&str, String)]) -> Value {
    let choices = option.choices().into_iter();
    let choices = choices.map(|(it, label)| json!({"value": value(&it), "label": label, "phrase": option.phrase(&it)}));
    let number = option.range().map(|range| {
        json!({
            "min": range.start(), "max": range.end(), "whole": option.is_whole(),
            "phrase": option.phrase("{}"), "min_phrase": option.phrase(&range.start().to_string()),
        })
    });
    json!({
        "key": option.key(), "label": option.label(), "help": option.help(),
        "default": usual.iter().find(|(key, _)| *key == option.key()).map(|(_, usual)| value(usual)),
        "choices": choices.collect::<Value>(), "number": number, "on_felt": option.is_on_felt(),
        "moot_when": option.moot_when().iter().map(|&(key, it)| (key, value(it))).collect::<Value>(),
    })
}

fn module() -> String {
    let preset = |it: &Preset| json!({"name": it.name(), "label": it.label(), "help": it.help(), "rules": it.rules()});
    let options = |all: &[Description], usual: &[_]| all.iter().map(|it| option(it, usual)).collect::<Value>();
    let plan = CreateTournament::default().plan().unwrap();
    let format = [
        ("rounds", plan.rounds()),
        ("chips", plan.chips()),
        ("advance", plan.advance().into()),
        ("late_entry", plan.late_entry()),
    ];
    let system = |it: &SystemName| json!({"name": it.name(), "title": it.title()});
    let group = |(heading, commands): (_, Vec<[String; 2]>)| {
        let commands = commands.iter().map(|[usage, does]| json!({"usage": usage, "does": does}));
        json!({"heading": heading, "commands": commands.collect::<Value>()})
    };
    let lists = [
        ("PRESETS", "Preset", Preset::ALL.iter().map(preset).collect()),
        ("RULES", "Option", options(Rules::DESCRIPTIONS, &Rules::default().entries())),
        ("SETTINGS", "Option", options(Create::SETTINGS, &Settings::default().entries())),
        ("PRACTICE", "Option", options(Create::PRACTICE, &[])),
        ("FORMAT", "Option", options(CreateTournament::FORMAT, &format.map(|(key, usual)| (key, usual.to_string())))),
        ("SYSTEMS", "System", SystemName::all().iter().map(system).collect()),
        ("COMMANDS", "CommandGroup", command_groups().map(group).collect()),
    ];
    let exports =
        lists.map(|(name, kind, list)| format!("\n/** @type {{{kind}[]}} */\nexport const {name} = {list:#};\n"));
    let spellings: Value = spellings().collect();
    format!(
        "{PREAMBLE}{}\n/** @type {{Record<string, string>}} */\nexport const SPELLINGS = {spellings:#};\n",
        exports.concat()
    )
}

#[test]
fn the_pages_schema_of_options_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../web/page/options.js");
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, module()).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(published == module(), "{path} is out of date: run UPDATE_SCHEMA=1 cargo test schema");
}

#[test]
fn every_value_that_a_rule_offers_can_be_set() {
    let lenient: Rules = "casino decks=8 peek=false insurance=false".parse().unwrap();
    for rule in Rules::DESCRIPTIONS {
        let ends = rule.range().into_iter().flat_map(|range| [range.start().to_string(), range.end().to_string()]);
        let values: Vec<String> = rule.choices().into_iter().map(|(value, _)| value).chain(ends).collect();
        assert!(values.len() >= 2, "{}", rule.key());
        for value in values {
            let rules = lenient.with([(rule.key(), &value)]).unwrap();
            assert!(rules.entries().contains(&(rule.key(), value)), "{rules}");
        }
        assert!(rule.moot_when().iter().all(|&moot| lenient.with([moot]).is_ok()), "{}", rule.key());
    }
}

#[test]
fn a_game_is_named_in_plain_words() {
    for (rules, name) in [
        ("casino", "Casino"),
        ("casino soft17=stand double_after_split=false", "Casino, dealer stands on soft 17, no double after a split"),
        ("classic decks=2", "Classic, 2 decks"),
        ("casino split_hands=1 resplit_aces=true", "Casino, no splitting"),
        ("double-deck surrender=true", "Double deck, late surrender"),
        ("european surrender=true", "European, early surrender"),
        (
            "european es10 obo",
            "European, early surrender against a ten, a dealer's blackjack takes only the opening bet",
        ),
        ("8d s17 ns side_pairs=true", "Atlantic City, pairs side bet"),
    ] {
        assert_eq!(game_name(&rules.parse().unwrap()), name);
    }
}

#[test]
fn a_badly_filled_form_is_refused_in_plain_words() {
    for (request, expected) in [
        (r#""create","min_bet":600"#, "The lowest bet (600) cannot be more than the highest (500)."),
        (r#""create","turn_seconds":-1"#, "Seconds a turn must be a number from 0 to 86400, not '-1'."),
        (r#""create","rules":{"decks":9}"#, "Decks must be a whole number from 1 to 8, not '9'."),
        (r#""create","seed":-1"#, "Expected a whole number, 0 or more, but got integer `-1`."),
        (r#""name""#, "The name must be given."),
        (r#""password","password":"x""#, "The new password must be given."),
        (r#""name","name":"a!""#, "A name is 1 to 20 "),
        (r#""create","cards":["1"]"#, "'1' is not a card."),
    ] {
        let refusal = Request::from_json(&format!(r#"{{"type":{request}}}"#)).1.and_then(|request| match request {
            Request::Create(create) => create.rules().and(create.settings()).map(drop),
            _ => Ok(()),
        });
        let message = refusal.unwrap_err().message;
        assert!(message.starts_with(expected), "{request}: {message}");
    }
}

fn rules(typed: &str) -> Rules {
    typed.parse().unwrap()
}

#[test]
fn rules_are_read_as_players_say_them_and_spelled_as_ever() {
    for (typed, spelled) in [
        ("6d h17 das ls rsa 6:5", "casino blackjack_pays=6:5 resplit_aces=true"),
        (" 8D, S17 ,NDAS d9", "european decks=8 double_after_split=false split_hands=4 peek=true"),
        ("6d h17 das", "casino surrender=false"),
        ("6d h17 enhc", "casino surrender=false peek=false"),
        ("6d h17 early_surrender=ten", "casino early_surrender=ten"),
        ("casino 2d s17", "casino decks=2 soft17=stand"),
        ("s17", "casino soft17=stand"),
        ("2d/ns penetration=65", "double-deck"),
        ("enhc", "casino peek=false"),
        ("ls enhc", "casino early_surrender=none peek=false"),
        ("european es10 obo", "european surrender=true early_surrender=ten original_bets_only=true"),
        ("european early_surrender=any", "european surrender=true"),
        ("es surrender=false", "casino surrender=false"),
        ("vegas-strip", "casino soft17=stand resplit_aces=true"),
        ("atlantic-city", "casino decks=8 soft17=stand surrender=false"),
        ("single-deck", "double-deck decks=1 blackjack_pays=6:5 penetration=50"),
    ] {
        assert_eq!(rules(typed), rules(spelled), "{typed}");
        assert_eq!(rules(&rules(typed).to_string()), rules(typed), "{typed}");
        assert!(typed.contains("d9") || rules(typed).to_string() == spelled, "{typed} is {}", rules(typed));
    }
    assert!("6d h18".parse::<Rules>().unwrap_err().to_string().starts_with("'h18' is not key=value, or short for"));
}

#[test]
fn rules_from_the_first_release_keep_their_kind_of_surrender() {
    let mut sent = json!(rules("peek=false"));
    let first = "decks soft17 blackjack_pays double double_after_split split_hands resplit_aces hit_split_aces \
                 surrender insurance peek penetration betting";
    sent.as_object_mut().unwrap().retain(|key, _| first.split(' ').any(|first| first == key));
    assert_eq!(sent.as_object().unwrap().len(), 13);
    assert_eq!(serde_json::from_value::<Rules>(sent).unwrap(), rules("enhc es"));
    assert_eq!(serde_json::from_value::<Rules>(json!(rules("enhc ls"))).unwrap(), rules("enhc ls"));
}
