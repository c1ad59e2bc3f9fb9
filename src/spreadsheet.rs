//! Keeps text in a CSV file from running as a formula when a spreadsheet opens it.

use std::borrow::Cow;
use std::io::{self, Write};

fn looks_like_formula(text: &str) -> bool {
    let text = text.trim_start_matches(['\'', ' ']);
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '\n']) && !is_number()
}

/// Puts an apostrophe before text that a spreadsheet would evaluate. Numbers stay as they are.
pub(crate) fn defuse(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// The inverse of [`defuse`].
pub(crate) fn restore(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| looks_like_formula(text)).unwrap_or(field)
}

/// Writes one defused field, in quotes if any common separator would split it.
pub(crate) fn write_csv_field(out: &mut (impl Write + ?Sized), text: &str) -> io::Result<()> {
    let text = defuse(text);
    if text.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\t' | b'\r' | b'\n')) {
        write!(out, "\"{}\"", text.replace('"', "\"\""))
    } else {
        out.write_all(text.as_bytes())
    }
}

/// Writes one line of defused fields.
pub(crate) fn write_csv_line<S: AsRef<str>>(
    out: &mut (impl Write + ?Sized),
    fields: impl IntoIterator<Item = S>,
) -> io::Result<()> {
    for (position, field) in fields.into_iter().enumerate() {
        if position > 0 {
            out.write_all(b",")?;
        }
        write_csv_field(out, field.as_ref())?;
    }
    out.write_all(b"\n")
}

/// A whole CSV file of defused fields.
pub(crate) fn csv_text<S: AsRef<str>>(
    lines: impl IntoIterator<Item = impl IntoIterator<Item = S>>,
) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    lines.into_iter().for_each(|fields| drop(write_csv_line(&mut bytes, fields)));
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_come_back() {
        for formula in ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "'=1"] {
            assert_eq!(defuse(formula), format!("'{formula}"));
            assert_eq!(restore(&defuse(formula)), formula);
        }
        for harmless in ["-1.5", "8..3", "'tis", ""] {
            assert_eq!(defuse(harmless), harmless);
            assert_eq!(restore(harmless), harmless);
        }
    }
}
