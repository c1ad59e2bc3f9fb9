//! Tools for collections of puzzles.
