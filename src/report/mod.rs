//! Figures and findings as SVG, PNG and HTML.
