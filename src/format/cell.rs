//! A cell as it was written, before the grid's alphabet is known.

use std::borrow::Cow;
use std::fmt;

/// The characters that can mean a blank, apart from `0` and `x`.
pub(super) const BLANK_MARKS: [char; 6] = ['.', ' ', '-', '*', '_', '?'];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    /// One character; a space stands for an empty field.
    Char(char),
    /// `-1`, the blank of files that count from 0.
    MinusOne,
    /// Several characters: a number, or a list of candidates.
    Word(Box<str>),
    /// Candidates that are certainly a list, counted from 1.
    List(Box<[usize]>),
}

impl Cell {
    pub(super) const EMPTY: Self = Self::Char(' ');

    /// The cell that a field or a word stands for.
    pub(super) fn new(token: &str) -> Self {
        let mut symbols = token.chars();
        let Some(first) = symbols.next() else { return Self::EMPTY };
        if symbols.all(|symbol| symbol == first && BLANK_MARKS.contains(&first)) {
            return Self::Char(first);
        }
        if let Some(number) = respelled_number(token) {
            return Self::new(&number.to_string());
        }
        match token {
            "-1" => Self::MinusOne,
            "()" => Self::List([].into()),
            "null" | "Null" | "NULL" | "None" | "nil" | "NA" | "nan" | "NaN" => Self::EMPTY,
            _ => Self::Word(token.into()),
        }
    }

    /// Whether it is a blank in every alphabet, or a zero.
    pub(super) fn is_blank(&self) -> bool {
        match self {
            Self::Char(symbol) => *symbol == '0' || BLANK_MARKS.contains(symbol),
            other => *other == Self::MinusOne,
        }
    }

    /// Its value as a decimal number.
    pub(super) fn number(&self) -> Option<usize> {
        match self {
            Self::Char(symbol) => symbol.to_digit(10).map(|digit| digit as usize),
            Self::Word(word) if word.bytes().all(|byte| byte.is_ascii_digit()) => word.parse().ok(),
            _ => None,
        }
    }

    /// Its place in `A`–`Z`, in either case, counted from 1.
    pub(super) fn letter(&self) -> Option<usize> {
        match self {
            Self::Char(symbol) if symbol.is_ascii_alphabetic() => {
                symbol.to_digit(36).map(|digit| digit as usize - 9)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(symbol) => write!(out, "{symbol}"),
            Self::MinusOne => out.write_str("-1"),
            Self::Word(word) => out.write_str(word),
            Self::List(numbers) => write!(out, "{numbers:?}"),
        }
    }
}

/// A whole number written as `8.0`, `8E+00` or `08`.
fn respelled_number(token: &str) -> Option<i16> {
    let padded = token.starts_with('0') && token.len() <= 3;
    if !(padded || token.ends_with(".0") || token.ends_with(".00") || token.contains('+')) {
        return None;
    }
    let value: f64 = token.parse().ok().filter(|_| !token.starts_with('.'))?;
    (value.fract() == 0.0 && value.abs() < 1000.0).then_some(value as i16)
}

/// The text with typographic characters replaced by the plain ones that they stand for.
pub(super) fn plain_text(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => {}
            '…' => plain.push_str("..."),
            '·' | '•' | '∙' | '⋅' | '□' | '・' => plain.push('.'),
            '−' | '–' | '—' | '─' | '━' | '═' | '┄' | '┈' | '╌' => {
                plain.push('-')
            }
            '│' | '┃' | '║' | '┆' | '┊' | '╎' | '¦' => plain.push('|'),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            // Full-width forms.
            '\u{ff01}'..='\u{ff5e}' => plain.extend(char::from_u32(u32::from(symbol) - 0xfee0)),
            _ if symbol.is_whitespace() && !symbol.is_ascii() => plain.push(' '),
            _ => plain.push(symbol),
        }
    }
    plain.into()
}
