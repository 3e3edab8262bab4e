//! Requests as lines of JSON.

use std::sync::LazyLock;

use blackjack_engine::wording::{excerpt, nearest};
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

fn explain(kind: &str, error: &serde_json::Error) -> Error {
    match nearest(kind, Request::types()).unwrap_or_default() {
        known if known == kind => bad_request(&format!("Bad {kind} request: {error}")),
        meant => bad_request(&format!("There is no request '{}'. The nearest is {meant}.", excerpt(kind))),
    }
}
