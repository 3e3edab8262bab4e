//! Enums that people type by name.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{typed}' is not one of {}.", names.join(", "))]
pub struct UnknownName {
    typed: String,
    names: &'static [&'static str],
}

/// The place of `typed` among the `names`, in any case and with or without a plural's ending.
pub(crate) fn find(typed: &str, names: &'static [&'static str]) -> Result<usize, UnknownName> {
    let word = typed.trim().to_ascii_lowercase();
    let place = names.iter().position(|name| *name == word || name.strip_suffix('s') == Some(&word));
    place.ok_or_else(|| UnknownName { typed: blackjack_engine::wording::excerpt(typed), names })
}

/// Gives an enum `all`, `name`, `Display` and `FromStr`. List the variants as they are declared.
macro_rules! named {
    ($kind:ident { $($variant:ident = $name:literal),* }) => {
        impl $kind {
            const NAMES: &[&str] = &[$($name),*];

            pub fn all() -> &'static [$kind] {
                &[$($kind::$variant),*]
            }

            pub fn name(self) -> &'static str {
                $kind::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $kind {
            type Err = crate::named::UnknownName;

            fn from_str(typed: &str) -> Result<$kind, Self::Err> {
                crate::named::find(typed, $kind::NAMES).map(|place| $kind::all()[place])
            }
        }
    };
}

pub(crate) use named;
