//! Solvers side by side on datasets.
