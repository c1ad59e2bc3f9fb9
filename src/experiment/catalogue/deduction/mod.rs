//! What each set of rules solves.

mod elimination;
mod shares;
mod techniques;

use crate::experiment::{Entry, Listing};

pub(super) const ENTRIES: &[Entry] =
    &[&Listing::<elimination::Elimination>::NEW, &Listing::<techniques::Techniques>::NEW];
