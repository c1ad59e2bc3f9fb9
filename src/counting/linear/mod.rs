//! Linear programming over `A x = 1, x ≥ 0`.
//!
//! Floating point only guides. Everything that leaves this module as a weighting or a fractional
//! solution is exact.

mod echelon;
pub(super) mod exact;
pub(super) mod lightest;
mod relaxation;
mod simplex;
mod system;

pub(super) use relaxation::{Pinning, Support, support};
pub(super) use system::System;
