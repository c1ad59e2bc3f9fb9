//! Boards of scattered clues, as in the guess-count study.
