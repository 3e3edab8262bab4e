//! The wire types, their JSON Schema and the protocol page say the same thing.
//!
//! `UPDATE_SCHEMA=1 cargo test schema` rewrites the schema from the types.

use std::collections::{BTreeMap, BTreeSet};

use blackjack_protocol::{Envelope, Id, Request};
use schemars::generate::SchemaSettings;
use schemars::transform::RestrictFormats;
use serde_json::{Value, json};

const PAGE: &str = include_str!("../../docs/protocol.md");

/// Strict validators refuse a schema with formats that the standard lacks, such as `uint32`.
fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with_transform(RestrictFormats::default())
}

fn request_schema() -> Value {
    let mut generator = settings().into_generator();
    let id = generator.subschema_for::<Id>();
    let mut schema = generator.into_root_schema_for::<Request>().to_value();
    for request in schema["oneOf"].as_array_mut().unwrap() {
        request["properties"]["id"] = json!(id);
    }
    schema
}

fn message_schema() -> Value {
    settings().for_serialize().into_generator().into_root_schema_for::<Envelope>().to_value()
}

#[test]
fn the_published_schema_is_the_types_own() {
    for (name, schema) in [("request", request_schema()), ("message", message_schema())] {
        let path = format!("{}/docs/schema/{name}.json", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_SCHEMA").is_some() {
            std::fs::write(&path, format!("{schema:#}\n")).unwrap();
        }
        let published: Value = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert!(!published.to_string().contains(r#""format":"#), "{path} has a format that a validator may not know");
        assert!(published == schema, "{path} is out of date: run UPDATE_SCHEMA=1 cargo test schema");
    }
}

type Fields = BTreeSet<String>;

/// An object's fields, with `?` after those that may be left out.
fn fields(object: &Value, schema: &Value) -> Fields {
    let is_required = |field: &str| object["required"].as_array().is_some_and(|all| all.contains(&field.into()));
    let own = object["properties"].as_object().into_iter().flatten().map(|(field, _)| field);
    let own = own.filter(|field| !["type", "id"].contains(&field.as_str()));
    let inherited = object["$ref"].as_str().map(|path| fields(schema.pointer(&path[1..]).unwrap(), schema));
    let spelled = own.map(|field| if is_required(field) { field.clone() } else { format!("{field}?") });
    spelled.chain(inherited.into_iter().flatten()).collect()
}

fn fields_by_type(schema: &Value) -> BTreeMap<String, Fields> {
    let name = |object: &Value| object["properties"]["type"]["const"].as_str().unwrap().to_owned();
    schema["oneOf"].as_array().unwrap().iter().map(|object| (name(object), fields(object, schema))).collect()
}

fn quoted(text: &str) -> impl Iterator<Item = String> {
    text.split('`').skip(1).step_by(2).map(str::to_owned)
}

/// What the first two columns of the tables under these headings name.
fn documented(headings: &[&str]) -> BTreeMap<String, Fields> {
    let sections = PAGE.split("\n## ").filter(|section| headings.contains(&section.lines().next().unwrap()));
    let rows = sections.flat_map(str::lines).filter(|line| line.starts_with("| `"));
    let cells = rows.map(|row| row.split('|').skip(1).collect::<Vec<_>>());
    cells.flat_map(|cells| quoted(cells[0]).map(move |name| (name, quoted(cells[1]).collect()))).collect()
}

#[track_caller]
fn assert_same(page: &BTreeMap<String, Fields>, code: &BTreeMap<String, Fields>) {
    let differing = page.keys().chain(code.keys()).filter(|name| page.get(*name) != code.get(*name));
    let differences: BTreeMap<_, _> = differing.map(|name| (name, (page.get(name), code.get(name)))).collect();
    assert!(differences.is_empty(), "the page and the code differ: {differences:?}");
}

#[test]
fn the_page_lists_exactly_the_requests_messages_fields_and_codes_that_exist() {
    let messages = message_schema();
    assert_same(&documented(&["Requests"]), &fields_by_type(&request_schema()));
    assert_same(&documented(&["Replies", "Events"]), &fields_by_type(&messages));
    let codes =
        messages["$defs"]["Code"]["oneOf"][0]["enum"].as_array().unwrap().iter().map(|code| code.as_str().unwrap());
    assert_eq!(documented(&["Errors"]).into_keys().collect::<Fields>(), codes.map(str::to_owned).collect());
}

#[test]
fn the_round_on_the_page_is_what_the_server_sends() {
    let server = crate::support::Server::start();
    let mut player = server.connect();
    let lines: Vec<_> = PAGE.lines().filter_map(|line| line.strip_prefix("    ")?.split_at_checked(2)).collect();
    assert!(lines.len() > 20);
    for (direction, line) in lines {
        match direction {
            "> " => player.write(format!("{line}\n")),
            "< " if line.ends_with("...}") => {
                assert!(player.line().unwrap().starts_with(line.trim_end_matches("...}")))
            }
            "< " => assert_eq!(player.line().unwrap().trim_end(), line),
            _ => {}
        }
    }
}
