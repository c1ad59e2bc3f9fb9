//! SAT as a question about two blocks, which shows that two-block elimination is NP-hard.
//!
//! `docs/reduction.md` has the construction, a worked example and the proof.
//!
//! ```
//! use ninefold::Budget;
//! use ninefold::encode::Cnf;
//! use ninefold::reduction::{Answer, Method, Reduction, Variant};
//!
//! let formula = Cnf::parse("p cnf 2 2\n1 2 0\n-1 0\n", "example")?;
//! let reduction = Reduction::new(&formula, Variant::Plain)?;
//! let decision = reduction.instance().decide(Method::Auto, &Budget::UNLIMITED)?;
//! let Answer::Yes(colouring) = decision.answer else { panic!("the formula is satisfiable") };
//! assert_eq!(reduction.assignment_of(&colouring)?, [false, true]);
//! # Ok::<(), ninefold::Error>(())
//! ```

mod construction;
mod decide;
mod file;
mod gadget;
mod instance;
mod normal_form;

pub use construction::{Reduction, Variant};
pub use decide::{Answer, Decision, Method};
pub(crate) use file::{MAX_FILE_BYTES, parse_colouring};
pub(crate) use gadget::{Gadget, Meaning};
pub use instance::Instance;
