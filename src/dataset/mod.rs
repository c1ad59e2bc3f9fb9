//! Tools for collections of puzzles, and for the clues of one puzzle. See `docs/datasets.md`.
//!
//! ```
//! use ninefold::dataset::{Sameness, canonical, dedupe, transformed};
//! use ninefold::format::Record;
//!
//! let everest = Record::from(ninefold::data::puzzle("everest")?);
//! let disguised = transformed(&everest, 1, 0);
//! assert_ne!(disguised.puzzle, everest.puzzle);
//! assert_eq!(canonical(&disguised.puzzle)?, canonical(&everest.puzzle)?);
//! assert_eq!(dedupe([Ok(everest), Ok(disguised)], Sameness::Equivalent).count(), 1);
//! # Ok::<(), ninefold::Error>(())
//! ```

mod canonical;
mod clues;
mod filter;
mod order;
mod repeats;
mod sample;
mod summary;
mod transform;

pub use canonical::canonical;
pub use clues::{Inspection, inspect};
pub use filter::{Condition, Filter};
pub(crate) use order::Deck;
pub use order::shuffled;
pub(crate) use repeats::Fingerprint;
pub use repeats::{Sameness, dedupe, overlap};
pub(crate) use sample::Reservoir;
pub use sample::sample;
pub(crate) use summary::{Facts, Tally};
pub use summary::{Summary, summarise};
pub(crate) use transform::canonical_record;
pub use transform::transformed;
