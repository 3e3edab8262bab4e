//! Columns that hold more than a number.

use rusqlite::Row;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::stored::Versioned;

pub(super) type Outcome<T> = rusqlite::Result<T>;

pub(super) fn to_json(record: &impl Serialize) -> Outcome<String> {
    serde_json::to_string(&Versioned::One(record))
        .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

pub(super) fn json_column<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> Outcome<T> {
    text_column(row, column, |text| serde_json::from_str(text).map(Versioned::into_current))
}

/// For rounds and shoes, which the first release wrote with no version.
pub(super) fn early_json_column<T: DeserializeOwned>(row: &Row<'_>, column: usize) -> Outcome<T> {
    json_column(row, column).or_else(|_| text_column(row, column, |text| serde_json::from_str(text)))
}

pub(super) fn text_column<T, E: std::error::Error + Send + Sync + 'static>(
    row: &Row<'_>,
    column: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Outcome<T> {
    parse(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}
