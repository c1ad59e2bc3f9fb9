//! The rows that the command line and Python both give, so that their columns cannot drift apart.

pub(crate) mod deduction;
pub(crate) mod proof;
pub(crate) mod rating;
