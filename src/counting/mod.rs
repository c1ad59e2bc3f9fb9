//! The search for counting proofs.
