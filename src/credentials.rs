//! Passwords and tokens. Only their hashes are ever stored.

use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash};
use argon2::{Argon2, Params};
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error};
use sha2::{Digest, Sha256};

const PASSWORD_LENGTH: std::ops::RangeInclusive<usize> = 6..=256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TokenHash(pub(crate) [u8; 32]);

impl TokenHash {
    /// A token is 128 random bits, so a fast hash is enough.
    pub(crate) fn of(token: &Secret) -> TokenHash {
        TokenHash(Sha256::digest(token.expose().trim().to_ascii_lowercase()).into())
    }
}

pub(crate) fn token_from(random: [u8; 16]) -> Secret {
    Secret::new(hex::encode(random))
}

pub(crate) fn check_new_password(password: &Secret) -> Result<(), Error> {
    if PASSWORD_LENGTH.contains(&password.expose().chars().count()) {
        return Ok(());
    }
    let (shortest, longest) = PASSWORD_LENGTH.into_inner();
    Err(Error::new(Code::BadRequest, format!("A password is {shortest} to {longest} characters.")))
}

/// Argon2id. Each call takes tens of milliseconds and 19 MiB, so keep it off the async threads.
#[derive(Clone, Default)]
pub(crate) struct Passwords(pub(crate) Params);

impl Passwords {
    pub(crate) fn hash(&self, password: &Secret, salt: [u8; 16]) -> String {
        let hash = Argon2::from(self.0.clone()).hash_password_with_salt(password.expose().as_bytes(), &salt);
        hash.expect("a 16-byte salt and a password of one line are within Argon2's limits").to_string()
    }

    /// With no stored hash this does the same work, so that time does not tell which names exist.
    pub(crate) fn verify(&self, password: &Secret, stored: Option<&str>) -> bool {
        match stored.and_then(|hash| PasswordHash::new(hash).ok()) {
            Some(hash) => Argon2::default().verify_password(password.expose().as_bytes(), &hash).is_ok(),
            None => {
                std::hint::black_box(self.hash(password, [0; 16]));
                false
            }
        }
    }
}
