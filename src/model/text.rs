//! The one-line text of a puzzle, which names it in rows, certificates and pipes.
//!
//! The line is `[SHAPE:]CELLS`, and holds the whole puzzle:
//!
//! - `SHAPE` is left out for Sudoku with the usual boxes. Otherwise it is `latin`, `sudoku-3x2`
//!   (box height and width), `diagonal`, `diagonal-3x2`, or `jigsaw-` and a region for each cell.
//! - `CELLS` has one symbol a cell: `.` for a blank, then `1`–`9`, `A`–`Z` and `a`–`z`. Past 61
//!   colours the cells are numbers joined by `_`.
//! - With pencil marks a 9×9 has nine symbols a cell, 729 in all. Other grids list each cell's
//!   candidates (`.` for none), and join the cells by `/`.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::{Colour, Element, Puzzle, Shape, Solution, Structure};
use crate::error::quoted;
use crate::{Error, Result};

/// The symbol of each colour.
pub(crate) const SYMBOLS: &[u8; 61] =
    b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The colour that a symbol stands for. Letter case matters only past 35 colours.
pub(crate) fn colour_of_symbol(symbol: char, colours: usize) -> Option<Colour> {
    let symbol = if colours <= 35 { symbol.to_ascii_uppercase() } else { symbol };
    let index = SYMBOLS.iter().position(|&known| char::from(known) == symbol)?;
    (index < colours).then(|| Colour::new(index))
}

/// Writes colours as symbols or, where there are too few symbols, as numbers joined by `_`.
fn write_colours(
    out: &mut impl Write,
    cells: impl Iterator<Item = Option<Colour>>,
    colours: usize,
) -> fmt::Result {
    let numbered = colours > SYMBOLS.len();
    for (position, cell) in cells.enumerate() {
        if numbered && position > 0 {
            out.write_char('_')?;
        }
        match cell {
            None => out.write_char('.')?,
            Some(colour) if numbered => write!(out, "{}", colour.index() + 1)?,
            Some(colour) => out.write_char(SYMBOLS[colour.index()].into())?,
        }
    }
    Ok(())
}

/// The shape as a line names it, or `None` for Sudoku with the usual boxes.
pub(crate) fn shape_tag(structure: &Structure) -> Option<String> {
    let order = structure.colour_count();
    let unusual =
        structure.box_size().filter(|&size| Structure::usual_boxes(order).ok() != Some(size));
    let boxes = unusual.map(|(rows, columns)| format!("-{rows}x{columns}"));
    match structure.shape() {
        Shape::Sudoku { .. } => boxes.map(|boxes| format!("sudoku{boxes}")),
        Shape::Diagonal { .. } => Some(format!("diagonal{}", boxes.unwrap_or_default())),
        Shape::Latin => Some("latin".to_owned()),
        Shape::General => Some("general".to_owned()),
        Shape::Jigsaw => {
            let regions = structure.elements().map(|e| structure.region_of(e).map(Colour::new));
            let mut tag = "jigsaw-".to_owned();
            write_colours(&mut tag, regions, order).ok()?;
            Some(tag)
        }
    }
}

/// The words that a shape tag starts with.
pub(crate) const FAMILIES: [&str; 4] = ["sudoku", "diagonal", "latin", "jigsaw"];

/// Reads a box size such as `2x3`.
fn box_size(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

/// The side of the grid, if a shape tag fixes it.
pub(crate) fn order_of_tag(tag: &str) -> Option<usize> {
    let (family, detail) = tag.split_once('-')?;
    match family.to_ascii_lowercase().as_str() {
        "latin" => detail.parse().ok(),
        "jigsaw" => Some(tokens(detail, detail.contains('_')).len().isqrt()),
        _ => box_size(detail).and_then(|(rows, columns)| rows.checked_mul(columns)),
    }
}

/// The structure that a shape tag names, for a grid of side `order`.
pub(crate) fn structure_of_tag(tag: &str, order: usize) -> Result<Arc<Structure>> {
    let (family, detail) = tag.split_once('-').unwrap_or((tag, ""));
    let boxes = || match detail {
        "" => Structure::usual_boxes(order),
        _ => box_size(detail).ok_or_else(|| {
            Error::invalid(format!("{} is not a box size such as 2x3", quoted(detail)))
        }),
    };
    let structure = match family.to_ascii_lowercase().as_str() {
        "sudoku" => boxes().and_then(|(rows, columns)| Structure::sudoku(rows, columns))?,
        "diagonal" => boxes().and_then(|(rows, columns)| Structure::diagonal(rows, columns))?,
        "latin" if detail.is_empty() => Structure::latin(order)?,
        "latin" if let Ok(stated) = detail.parse() => Structure::latin(stated)?,
        "jigsaw" if detail.contains('_') => {
            let labels: Result<Vec<usize>, _> = detail.split('_').map(str::parse).collect();
            Structure::jigsaw(
                &labels.map_err(|_| Error::invalid("region labels must be numbers"))?,
            )?
        }
        "jigsaw" => {
            Structure::jigsaw(&detail.chars().map(|label| label as usize).collect::<Vec<_>>())?
        }
        _ => {
            return Err(Error::unknown_name(
                "shape",
                tag,
                ["sudoku", "diagonal", "latin", "jigsaw-REGIONS"],
            ));
        }
    };
    if structure.colour_count() != order {
        return Err(Error::invalid(format!(
            "the shape is a {structure}, but the grid has side {order}"
        )));
    }
    Ok(structure)
}

/// Splits a run of colours into its tokens: single symbols, or numbers joined by `_`.
fn tokens(text: &str, numbered: bool) -> Vec<&str> {
    if numbered {
        return text.split('_').filter(|token| !token.is_empty()).collect();
    }
    text.split_inclusive(|_| true).collect()
}

fn read_colour(token: &str, cell: Element, structure: &Structure) -> Result<Colour> {
    let colours = structure.colour_count();
    let colour = match token.parse::<usize>() {
        Ok(number) => (1..=colours).contains(&number).then(|| Colour::new(number - 1)),
        Err(_) => token.parse().ok().and_then(|symbol| colour_of_symbol(symbol, colours)),
    };
    colour.ok_or_else(|| {
        let (token, cell) = (quoted(token), structure.element_name(cell));
        Error::invalid(format!("{token} in {cell} is not a digit of a {structure}"))
    })
}

/// The side of the grid, if `body` is pencil marks with a place for every candidate.
///
/// 64 and 729 symbols could also be an 8×8 or a 27×27 grid, but those do not keep each digit to
/// its own place.
pub(crate) fn order_of_placed_marks(body: &str) -> Option<usize> {
    let order = (4..=25).find(|order| order * order * order == body.len())?;
    let symbols = body.bytes().filter(|&byte| byte != b'.').count();
    let placed = body.bytes().enumerate().filter(|&(i, byte)| byte == SYMBOLS[i % order]).count();
    let marks = if order == 9 {
        placed * 4 > symbols * 3 || !body.bytes().any(|byte| byte.is_ascii_alphabetic())
    } else {
        placed == symbols && symbols >= order * order
    };
    (marks && body.is_ascii() && !body.contains(['/', '_'])).then_some(order)
}

/// The part of a line after the shape, cut into cells.
pub(crate) struct Body<'a> {
    cells: Vec<&'a str>,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Givens,
    ListedMarks,
    PlacedMarks,
}

impl<'a> Body<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let (cells, form) = if let Some(order) = order_of_placed_marks(text) {
            let cell = |index: usize| &text[index * order..][..order];
            ((0..order * order).map(cell).collect(), Form::PlacedMarks)
        } else if text.contains('/') {
            (text.split('/').collect(), Form::ListedMarks)
        } else {
            (tokens(text, text.contains('_')), Form::Givens)
        };
        Self { cells, form }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The puzzle on a structure with as many cells.
    pub(crate) fn puzzle(&self, structure: &Arc<Structure>) -> Result<Puzzle> {
        let mut puzzle = Puzzle::blank(Arc::clone(structure));
        for (cell, &text) in structure.elements().zip(&self.cells) {
            if self.form != Form::Givens {
                puzzle.set_colours(cell, self.marks(text, cell, structure)?);
            } else if !matches!(text, "." | "0") {
                puzzle.set_colours(cell, [read_colour(text, cell, structure)?]);
            }
        }
        Ok(puzzle)
    }

    fn marks(&self, text: &str, cell: Element, structure: &Structure) -> Result<Vec<Colour>> {
        let listed = tokens(text, structure.colour_count() > SYMBOLS.len());
        let read = |(place, token): (usize, &str)| {
            let colour = read_colour(token, cell, structure)?;
            if self.form == Form::PlacedMarks && colour.index() != place {
                let (cell, text) = (structure.element_name(cell), quoted(text));
                return Err(Error::invalid(format!("the marks {text} of {cell} are out of place")));
            }
            Ok(colour)
        };
        listed.into_iter().enumerate().filter(|&(_, token)| token != ".").map(read).collect()
    }
}

impl Puzzle {
    /// Reads exactly what `Display` writes. Files in other layouts go through `format`.
    pub(crate) fn from_line(line: &str) -> Result<Self> {
        let (tag, text) = line.split_once(':').unwrap_or(("sudoku", line));
        let body = Body::new(text);
        let (cells, order) = (body.cell_count(), body.cell_count().isqrt());
        if order * order != cells {
            return Err(Error::invalid(format!("{cells} cells do not make a square grid")));
        }
        body.puzzle(&structure_of_tag(tag, order)?)
    }

    /// Every cell's candidates, without the shape.
    pub(crate) fn marks_text(&self) -> impl fmt::Display {
        fmt::from_fn(|out| self.write_marks(out))
    }

    fn write_marks(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let structure = self.structure();
        let order = structure.colour_count();
        for element in structure.elements() {
            if structure.order() == Some(9) {
                let live =
                    |colour| self.allows(super::Candidate { element, colour }).then_some(colour);
                write_colours(out, structure.colours().map(live), order)?;
                continue;
            }
            if element.index() > 0 {
                out.write_char('/')?;
            }
            if self.colour_count_of(element) == 0 {
                out.write_char('.')?;
            }
            write_colours(out, self.colours_of(element).map(Some), order)?;
        }
        Ok(())
    }
}

/// The puzzle on one line, as `docs/formats.md` describes it.
impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let structure = self.structure();
        if let Some(tag) = shape_tag(structure) {
            write!(out, "{tag}:")?;
        }
        let Some(digits) = self.digits() else {
            return self.write_marks(out);
        };
        let order = structure.colour_count();
        let cells = digits.iter().map(|&digit| usize::from(digit).checked_sub(1).map(Colour::new));
        let mut text = String::with_capacity(digits.len());
        write_colours(&mut text, cells.clone(), order)?;
        // A few 8×8 and 27×27 grids look like pencil marks in symbols; in numbers they cannot.
        if order_of_placed_marks(&text).is_some() {
            return write_colours(out, cells, usize::MAX);
        }
        out.write_str(&text)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Puzzle({self})")
    }
}

/// The colours on one line, without the shape.
impl fmt::Display for Solution {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colours = self.colours().iter().map(|c| c.index().saturating_add(1)).max().unwrap_or(0);
        write_colours(out, self.colours().iter().copied().map(Some), colours)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Stream;

    #[test]
    fn every_grid_reads_back() {
        let structures = [
            Structure::sudoku(2, 2),
            Structure::sudoku(3, 2),
            Structure::sudoku(3, 3),
            Structure::sudoku(3, 9),
            Structure::sudoku(7, 7),
            Structure::diagonal(3, 3),
            Structure::latin(9),
            Structure::latin(70),
            Structure::jigsaw(&[0, 0, 1, 0, 1, 1, 2, 2, 2]),
        ];
        let mut stream = Stream::new(1, "test", 0);
        for structure in structures.map(Result::unwrap) {
            let mut puzzle = Puzzle::blank(structure.clone());
            for size in [1, 1, 1, 2, 0] {
                assert_eq!(Puzzle::from_line(&puzzle.to_string()).unwrap(), puzzle);
                let cell = Element::new(stream.below(structure.element_count()));
                let colours = stream.permutation(structure.colour_count());
                puzzle.set_colours(cell, colours.into_iter().take(size).map(Colour::new));
            }
            assert_eq!(Puzzle::from_line(&puzzle.to_string()).unwrap(), puzzle);
        }
    }

    #[test]
    fn an_emptied_cell_is_written_back_unchanged() {
        let line = ".".repeat(9) + &"123456789".repeat(80);
        assert_eq!(Puzzle::from_line(&line).unwrap().to_string(), line);
    }
}
