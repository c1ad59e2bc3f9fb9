//! Puzzles as CNF, exact cover, OPB and LP, and answers back to grids.
