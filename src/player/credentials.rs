//! Passwords and tokens. Only their hashes are ever stored.

use std::sync::Arc;

use argon2::password_hash::Result as HashResult;
use argon2::password_hash::phc::{Output, ParamsString, PasswordHash, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error};
use parking_lot::Mutex;
use unicode_normalization::UnicodeNormalization;

const PASSWORD_LENGTH: std::ops::RangeInclusive<usize> = 6..=256;
const CODE_LENGTH: usize = 16;

pub(crate) fn token_from(random: [u8; 16]) -> Secret {
    Secret::new(hex::encode(random))
}

/// A token that a person can type, such as `k7qf-2m9x-p4tw-8hbn`: 80 bits, with no letter that looks like a digit.
pub(crate) fn code_from(random: [u8; CODE_LENGTH]) -> Secret {
    const SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let group = |bytes: &[u8]| bytes.iter().map(|byte| char::from(SYMBOLS[usize::from(byte % 32)])).collect::<String>();
    Secret::new(random.chunks(4).map(group).collect::<Vec<_>>().join("-"))
}

/// Whether this is no longer than a code, and so was typed by hand.
pub(crate) fn is_code(token: &Secret) -> bool {
    token.expose().chars().filter(char::is_ascii_alphanumeric).count() <= CODE_LENGTH
}

pub(crate) fn check_new_password(password: &Secret) -> Result<(), Error> {
    if PASSWORD_LENGTH.contains(&password.expose().nfc().count()) {
        return Ok(());
    }
    let (shortest, longest) = PASSWORD_LENGTH.into_inner();
    Err(Error::new(Code::BadRequest, format!("A password is {shortest} to {longest} characters.")))
}

/// Argon2id. Each call takes tens of milliseconds and 19 MiB, so keep it off the async threads.
#[derive(Clone, Default)]
pub(crate) struct Passwords {
    params: Params,
    /// As many buffers as calls have run at once. They are kept because glibc would hold on to each freed one
    /// without using it again.
    idle_buffers: Arc<Mutex<Vec<Vec<Block>>>>,
}

impl Passwords {
    #[cfg(test)]
    pub(crate) fn with_params(params: Params) -> Passwords {
        Passwords { params, idle_buffers: Arc::default() }
    }

    pub(crate) fn hash(&self, password: &Secret, salt: [u8; 16]) -> String {
        let hash = || -> HashResult<PasswordHash> {
            Ok(PasswordHash {
                algorithm: Algorithm::Argon2id.ident(),
                version: Some(Version::V0x13.into()),
                params: ParamsString::try_from(&self.params)?,
                salt: Some(Salt::new(&salt)?),
                hash: Some(self.derive(&password.expose().nfc().collect::<String>(), &salt, &self.params)?),
            })
        };
        hash().expect("a 16-byte salt and a password of one line are within Argon2's limits").to_string()
    }

    /// With no stored hash this does the same work, so that time does not tell which names exist.
    pub(crate) fn verify(&self, password: &Secret, stored: Option<&str>) -> bool {
        let stored = stored.and_then(|text| {
            let stored = PasswordHash::new(text).ok()?;
            Some((Params::try_from(&stored).ok()?, stored.salt?, stored.hash?))
        });
        spellings(password.expose()).iter().any(|spelling| match &stored {
            // Outputs are compared in constant time.
            Some((params, salt, hash)) => self.derive(spelling, salt, params).is_ok_and(|output| output == *hash),
            None => {
                let _ = std::hint::black_box(self.derive(spelling, &[0; 16], &self.params));
                false
            }
        })
    }

    fn derive(&self, password: &str, salt: &[u8], params: &Params) -> HashResult<Output> {
        let mut buffer = self.idle_buffers.lock().pop().unwrap_or_default();
        buffer.resize(params.block_count(), Block::new());
        let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
        let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, params.clone());
        let outcome = argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, &mut buffer);
        self.idle_buffers.lock().push(buffer);
        outcome?;
        Ok(Output::new(&output)?)
    }
}

/// A password is stored with its accents composed, but release 0.1.0 stored whatever the keyboard sent.
fn spellings(typed: &str) -> Vec<String> {
    let mut spellings = vec![typed.nfc().collect(), typed.to_owned(), typed.nfd().collect()];
    spellings.dedup();
    spellings
}

#[cfg(test)]
mod tests {
    use argon2::password_hash::PasswordHasher;

    use super::*;

    const COMPOSED: &str = "caf\u{E9} cr\u{E8}me";
    const DECOMPOSED: &str = "cafe\u{301} cre\u{300}me";
    const MIXED: &str = "caf\u{E9} cre\u{300}me";

    fn cheap() -> Params {
        Params::new(8, 1, 1, None).unwrap()
    }

    fn stored_unnormalised(password: &str) -> String {
        Argon2::from(cheap()).hash_password_with_salt(password.as_bytes(), &[7; 16]).unwrap().to_string()
    }

    #[test]
    fn a_password_stored_in_any_spelling_keeps_working() {
        let passwords = Passwords::default();
        let accepts = |stored, typed: &str| passwords.verify(&Secret::new(typed), Some(&stored_unnormalised(stored)));
        for stored in [COMPOSED, DECOMPOSED] {
            assert!(accepts(stored, COMPOSED) && accepts(stored, DECOMPOSED) && accepts(stored, MIXED));
            assert!(!accepts(stored, "cafe creme"));
        }
        assert!(accepts(MIXED, MIXED));
    }

    #[test]
    fn a_new_password_is_stored_composed_and_every_call_uses_the_same_buffer() {
        let passwords = Passwords::with_params(cheap());
        let buffers = || passwords.idle_buffers.lock().iter().map(|buffer| buffer.as_ptr()).collect::<Vec<_>>();
        assert!(!passwords.verify(&Secret::new(MIXED), None));
        let first = buffers();
        assert_eq!(passwords.hash(&Secret::new(MIXED), [7; 16]), stored_unnormalised(COMPOSED));
        assert_eq!((buffers().len(), buffers()), (1, first));
    }
}
