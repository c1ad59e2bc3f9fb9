//! Figures and findings as SVG, PNG and HTML.

pub(crate) mod instance;
pub(crate) mod tree;
