//! The counting certificate and its checker, which depend on the model alone.
