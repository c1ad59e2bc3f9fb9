//! A two-block instance as SVG.
