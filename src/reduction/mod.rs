//! The reduction from SAT to two-block elimination, and deciders for its instances.
