//! New puzzles from a seed. `docs/generate.md` gives each kind's method and bias.
//!
//! ```
//! use ninefold::generate::{Generator, Kind, Recipe, Symmetry};
//!
//! let mut recipe = Recipe::new(Kind::Unique);
//! recipe.clues = Some(30);
//! recipe.symmetry = Symmetry::HalfTurn;
//! let puzzle = Generator::new(&recipe, 1)?.puzzle(0)?.expect("the budget is ample");
//! assert_eq!(puzzle.clue_count(), 30);
//! # Ok::<(), ninefold::Error>(())
//! ```

/// An enum whose variants users choose by name.
macro_rules! named_choices {
    (
        $(#[$doc:meta])*
        pub enum $choice:ident ($what:literal) {
            $(#[doc = $about:literal] $variant:ident = $name:literal,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $choice {
            $(#[doc = $about] $variant,)*
        }

        impl $choice {
            /// Each name, with a line about it.
            pub(crate) const NAMES: &[(&str, &str)] = &[$(($name, $about)),*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl std::str::FromStr for $choice {
            type Err = crate::Error;

            fn from_str(name: &str) -> crate::Result<Self> {
                match name {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(crate::Error::unknown_name($what, name, [$($name),*])),
                }
            }
        }
    };
}

mod climb;
mod clues;
mod contrast;
mod controlled_bias;
mod effort;
mod filter;
mod generator;
mod grid;
mod hard;
mod pattern;
mod recipe;
pub(crate) mod scatter;
mod thin;
mod unavoidable;

pub use contrast::{Contrast, Contrasted};
pub(crate) use filter::Need;
pub use generator::Generator;
pub use pattern::Symmetry;
pub use recipe::{Kind, Recipe};
