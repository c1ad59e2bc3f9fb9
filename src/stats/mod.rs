//! Statistics for the experiments. A value that cannot be computed is absent, never zero.
