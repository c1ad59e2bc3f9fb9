//! Ours and the peers, alternately in one run.

fn main() {}
