//! The `--tree` option of `solve`.
