//! A search tree as SVG.
