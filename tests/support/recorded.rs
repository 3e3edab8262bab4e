//! Comparing a message with one that an earlier release sent.

use serde_json::Value;

/// In the recording, these stand for any value of their type.
const ANY_STRING: &str = "<string>";
const ANY_NUMBER: &str = "<number>";

/// Whether `actual` has all that was recorded.
pub fn fits(recorded: &Value, actual: &Value) -> bool {
    match (recorded, actual) {
        (Value::Object(fields), _) => {
            fields.iter().all(|(key, value)| actual.get(key).is_some_and(|its| fits(value, its)))
        }
        (Value::Array(recorded), Value::Array(actual)) => {
            recorded.len() == actual.len()
                && recorded.iter().zip(actual).all(|(recorded, actual)| fits(recorded, actual))
        }
        (Value::Number(recorded), Value::Number(actual)) => {
            (recorded.as_f64().unwrap() - actual.as_f64().unwrap()).abs() < 1e-6
        }
        (_, Value::String(_)) if recorded == ANY_STRING => true,
        (_, Value::Number(_)) if recorded == ANY_NUMBER => true,
        _ => recorded == actual,
    }
}
