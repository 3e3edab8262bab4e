//! Requests as lines of JSON.

use std::sync::LazyLock;

use blackjack_engine::wording::{excerpt, near_miss};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{Id, Request};
use crate::{Code, Error, printable};

static TYPES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let schema = schemars::schema_for!(Request);
    let variants = schema.get("oneOf").and_then(Value::as_array).into_iter().flatten();
    variants.filter_map(|variant| variant.pointer("/properties/type/const")?.as_str().map(str::to_owned)).collect()
});

fn bad_request(message: &str) -> Error {
    Error::new(Code::BadRequest, printable(message).chars().take(400).collect::<String>())
}

impl Request {
    /// Every request's `type`.
    pub fn types() -> impl Iterator<Item = &'static str> {
        TYPES.iter().map(String::as_str)
    }

    /// Reads one line. The `id` is kept even when the rest is refused, so that the error can repeat it.
    pub fn from_json(line: &str) -> (Option<Id>, Result<Request, Error>) {
        let mut fields: Map<String, Value> = match serde_json::from_str(line) {
            Ok(fields) => fields,
            Err(error) => {
                let cause = if error.is_data() { "it is not an object".to_owned() } else { error.to_string() };
                let message = format!(r#"That is not a JSON request ({cause}). Send one like {{"type":"help"}}"#);
                return (None, Err(bad_request(&message)));
            }
        };
        let id = match fields.remove("id") {
            None | Some(Value::Null) => None,
            Some(Value::Number(number)) => Some(Id::Number(number)),
            Some(Value::String(text)) => Some(Id::Text(text)),
            Some(_) => return (None, Err(bad_request("An id is a number or a string."))),
        };
        // A program may pass on a table's or a club's name as a person typed it.
        let is_named = fields.get("type").is_some_and(|kind| kind == "tournament" || kind == "club");
        for field in [if is_named { "name" } else { "table" }, "club"] {
            if let Some(Value::String(name)) = fields.get_mut(field) {
                *name = name.split_whitespace().collect::<Vec<_>>().join("-");
            }
        }
        let fields = Value::Object(fields);
        let request = match fields.get("type").and_then(Value::as_str) {
            Some(kind) => Request::deserialize(&fields).map_err(|error| explain(kind, &error)),
            None => Err(bad_request(r#"A request needs a type, as in {"type":"help"}"#)),
        };
        (id, request)
    }

    /// One line, without its line end.
    pub fn to_json(&self, id: Option<&Id>) -> String {
        let mut request = serde_json::json!(self);
        if let Some(fields) = request.as_object_mut() {
            fields.insert("id".into(), serde_json::json!(id));
            fields.retain(|_, value| !value.is_null());
        }
        request.to_string()
    }
}

/// People read these too, since the page's forms are sent as they were filled in.
fn explain(kind: &str, error: &serde_json::Error) -> Error {
    if !Request::types().any(|known| known == kind) {
        let advice = near_miss(kind, Request::types()).map(|meant| format!(" The nearest is {meant}."));
        return bad_request(&format!("There is no request '{}'.{}", excerpt(kind), advice.unwrap_or_default()));
    }
    let fault = error.to_string();
    let mismatch = ["invalid type: ", "invalid value: "].into_iter().find_map(|start| fault.strip_prefix(start));
    bad_request(&if let Some(field) = fault.strip_prefix("missing field ") {
        format!("The {} must be given.", field.trim_matches('`').replace('_', " "))
    } else if let Some((given, wanted)) = mismatch.and_then(|rest| rest.rsplit_once(", expected ")) {
        let wanted = match wanted {
            "u8" => "a whole number from 0 to 255",
            "u32" | "u64" => "a whole number, 0 or more",
            "f64" => "a number",
            other => other,
        };
        format!("Expected {wanted}, but got {given}.")
    } else if let Some((given, wanted)) =
        fault.strip_prefix("unknown variant ").and_then(|it| it.rsplit_once(", expected "))
    {
        format!("Expected {}, but got '{}'.", wanted.replace('`', ""), excerpt(given.trim_matches('`')))
    } else if fault.ends_with('.') {
        // A name or a card has refused itself, in a sentence.
        fault
    } else {
        format!("That {kind} request cannot be read: {fault}.")
    })
}
