//! Enums whose values have the same names in the library and on the command line.

use crate::{Error, Result};
use itertools::Itertools;

/// The choice whose name is `text`, in any letter case.
pub(crate) fn choose<T: Copy>(
    what: &str,
    text: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    choices
        .iter()
        .copied()
        .find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()))
        .ok_or_else(|| {
            let names = choices.iter().map(|&choice| name(choice)).join(", ");
            Error::input(format!("there is no {what} called \"{text}\""))
                .with_hint(format!("choose from {names}"))
        })
}

/// Declares a growable enum with `ALL`, `name`, `Display` and `FromStr`.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        $type:ident, $what:literal {
            $($(#[$doc:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $type {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)+];

            /// The name that the command line and `parse` use.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        $crate::base::named::by_name!($type, $what);
    };
}

/// `Display` and `FromStr` for a type with `ALL` and `name`.
macro_rules! by_name {
    ($type:ident, $what:literal) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                $crate::base::named::choose($what, text, Self::ALL, Self::name)
            }
        }
    };
}

/// Declares a puzzle's public `Encoding`, from lines of the form `CONSTANT: "name" => definition,`
/// with the default first. A definition is a constant of the `Definition` type in scope, which has
/// a `summary`.
macro_rules! register_encodings {
    ($($constant:ident: $name:literal => $definition:path,)+) => {
        /// A way to state the puzzle to a solver. Each is a constant, and `parse` finds one by
        /// name.
        #[derive(Clone, Copy)]
        pub struct Encoding {
            name: &'static str,
            definition: &'static Definition,
        }

        impl Encoding {
            $(
                #[doc = concat!("The encoding called `", $name, "`.")]
                pub const $constant: Self = Self {
                    name: $name,
                    definition: &$definition,
                };
            )+

            /// Every encoding, the default first.
            pub const ALL: &'static [Self] = &[$(Self::$constant,)+];

            /// The name that the command line and `parse` use.
            pub fn name(self) -> &'static str {
                self.name
            }

            /// The idea, in one line.
            pub fn summary(self) -> &'static str {
                self.definition.summary
            }
        }

        impl Default for Encoding {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl PartialEq for Encoding {
            fn eq(&self, other: &Self) -> bool {
                self.name == other.name
            }
        }

        impl Eq for Encoding {}

        impl std::fmt::Debug for Encoding {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name)
            }
        }

        $crate::base::named::by_name!(Encoding, "encoding");
    };
}

pub(crate) use {by_name, named_enum, register_encodings};
