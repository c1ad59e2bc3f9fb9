//! Text for pictures, which neither wrap it nor tolerate control characters.

/// Replaces the characters that XML forbids.
pub(crate) fn legible(text: &str) -> String {
    text.replace(
        |symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}

/// Breaks text between words into lines that `fit`. A word that never fits stands alone.
pub(crate) fn wrap(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in legible(text).split_inclusive([' ', '-']) {
        match lines.last_mut() {
            Some(line) if fits(format!("{line}{word}").trim_end()) => line.push_str(word),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}
