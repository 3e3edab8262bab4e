//! The words after a command.

use std::str::FromStr;

use blackjack_engine::wording::excerpt;

use super::commands::Command;
use crate::{Error, Name};

/// The words after a command that have not been used yet.
pub(super) struct Arguments {
    command: &'static Command,
    words: Vec<String>,
}

impl Arguments {
    pub(super) fn new(command: &'static Command, words: Vec<String>) -> Arguments {
        Arguments { command, words }
    }

    pub(super) fn command(&self) -> &'static Command {
        self.command
    }

    pub(super) fn words(&mut self) -> &mut Vec<String> {
        &mut self.words
    }

    pub(super) fn take_all(&mut self) -> Vec<String> {
        std::mem::take(&mut self.words)
    }

    pub(super) fn take_word(&mut self, word: &str) -> bool {
        self.words.extract_if(.., |typed| typed.eq_ignore_ascii_case(word)).next().is_some()
    }

    pub(super) fn take_keyed(&mut self, key: &str) -> Option<String> {
        let has_key = |word: &String| word.split_once('=').is_some_and(|(typed, _)| typed.eq_ignore_ascii_case(key));
        let word = self.words.remove(self.words.iter().position(has_key)?);
        word.split_once('=').map(|(_, value)| value.to_owned())
    }

    /// `key=VALUE`, or else the first word without a key.
    pub(super) fn take(&mut self, key: &str) -> Option<String> {
        self.take_keyed(key)
            .or_else(|| Some(self.words.remove(self.words.iter().position(|word| !word.contains('='))?)))
    }

    pub(super) fn required(&mut self, key: &str) -> Result<String, Error> {
        self.take(key).ok_or_else(|| self.command.misused(&format!("Which {key}?")))
    }

    pub(super) fn name(&mut self, key: &str) -> Result<Name, Error> {
        self.required(key)?.parse()
    }

    /// `seat=N`, or a number that follows a table's name.
    pub(super) fn seat(&mut self) -> Result<Option<u8>, Error> {
        let follows_table = self.words.len() > 1;
        let is_number = |word: &mut String| follows_table && word.bytes().all(|byte| byte.is_ascii_digit());
        let Some(seat) = self.take_keyed("seat").or_else(|| self.words.pop_if(is_number)) else { return Ok(None) };
        self.words.pop_if(|word| word.eq_ignore_ascii_case("seat"));
        self.read("seat", &seat).map(Some)
    }

    /// `table=NAME`, or all the words without a key: `Friday night` is `Friday-night`.
    pub(super) fn table(&mut self) -> Result<Option<Name>, Error> {
        let name = self
            .take_keyed("table")
            .unwrap_or_else(|| self.words.extract_if(.., |word| !word.contains('=')).collect::<Vec<_>>().join("-"));
        (!name.is_empty()).then(|| name.parse()).transpose()
    }

    pub(super) fn keyed<T: FromStr>(&mut self, key: &str) -> Result<Option<T>, Error> {
        self.take_keyed(key).map(|word| self.read(key, &word)).transpose()
    }

    pub(super) fn optional<T: FromStr>(&mut self, key: &str) -> Result<Option<T>, Error> {
        self.take(key).map(|word| self.read(key, &word)).transpose()
    }

    pub(super) fn read<T: FromStr>(&self, key: &str, word: &str) -> Result<T, Error> {
        let wanted = if matches!(key, "hash" | "shoe") { "a hash, which has 64 digits" } else { key };
        word.parse().map_err(|_| self.command.misused(&format!("'{}' will not do for {wanted}.", excerpt(word))))
    }

    /// JSON has no way to write infinity.
    pub(super) fn number(&self, what: &str, word: &str) -> Result<f64, Error> {
        let unfit = || self.command.misused(&format!("'{}' will not do for {what}.", excerpt(word)));
        word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(unfit)
    }

    pub(super) fn choose<T: Copy>(&self, word: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        let choice = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        let unknown = || self.command.misused(&format!("'{}' is not one of the choices.", excerpt(word)));
        choice.map(|&(_, value)| value).ok_or_else(unknown)
    }
}
