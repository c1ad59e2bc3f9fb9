//! A reduced instance as two overlapping blocks, with its gadgets labelled.

use maud::{Markup, html};

use super::palette::{INK, MUTED, RULE, Rgb, hex, of_hue, tint};
use super::{svg_document, wrap};
use crate::encode::Literal;
use crate::figure::Hue;
use crate::reduction::{Gadget, Meaning, Reduction};
use crate::{Error, Result};

/// The most colours of an instance that is drawn.
const MAX_DRAWN_COLOURS: u64 = 200;

const MARGIN: usize = 20;
const TOP: usize = 112;
const ROW: usize = 34;
const CHIP: usize = 62;
/// The width of a label's character, near enough.
const LETTER: usize = 7;

/// One element.
struct Card {
    label: String,
    /// `None` allows every colour.
    colours: Option<Vec<usize>>,
    taken: Option<usize>,
    is_question: bool,
}

impl Card {
    fn label_width(&self) -> usize {
        self.label.chars().count() * LETTER + 20
    }

    fn chip_count(&self) -> usize {
        self.colours.as_ref().map_or(2, |colours| colours.len().max(1))
    }
}

/// The elements of one block alone, or of both.
struct Column {
    cards: Vec<Card>,
    label_width: usize,
    width: usize,
}

impl Column {
    fn new(cards: Vec<Card>) -> Self {
        let label_width = cards.iter().map(Card::label_width).fold(90, usize::max);
        let chips = cards.iter().map(Card::chip_count).fold(2, usize::max);
        Self { cards, label_width, width: label_width + chips * CHIP + 4 + 2 * MARGIN }
    }
}

struct Drawing<'a> {
    reduction: &'a Reduction,
    /// Whether the formula was in normal form already, so that it keeps its variables.
    unchanged: bool,
}

fn negation(literal: Literal) -> &'static str {
    if literal.is_positive() { "" } else { "¬" }
}

impl Drawing<'_> {
    fn variable(&self, variable: usize) -> String {
        format!("{}{}", if self.unchanged { 'x' } else { 'v' }, variable + 1)
    }

    fn original(&self, literal: Literal) -> String {
        match literal.variable() + 1 {
            number if number > self.reduction.formula().variable_count() => {
                format!("{}y", negation(literal))
            }
            number => format!("{}x{number}", negation(literal)),
        }
    }

    /// A clause of the normal form, with each literal as `name` writes it.
    fn clause(&self, index: usize, name: impl Fn(Literal) -> String) -> String {
        let literals = self.reduction.normal_form().clauses().nth(index).unwrap_or_default();
        literals.iter().copied().map(name).collect::<Vec<_>>().join(" ∨ ")
    }

    fn label(&self, element: usize) -> String {
        let as_original = |literal: Literal| {
            let equal = self.reduction.original_of(literal.variable());
            self.original(if literal.is_positive() { equal } else { !equal })
        };
        let as_it_is = |l: Literal| format!("{}{}", negation(l), self.variable(l.variable()));
        match self.reduction.gadget(element) {
            Gadget::Clause(index) => format!("clause {}", self.clause(index, as_original)),
            Gadget::Ring(index) => format!("ring {}", self.clause(index, as_it_is)),
            Gadget::Question => format!("question {}", self.clause(element, as_original)),
            Gadget::Variable(variable) if self.unchanged => {
                format!("variable {}", self.variable(variable))
            }
            Gadget::Variable(variable) => {
                let equal = self.original(self.reduction.original_of(variable));
                format!("variable {} = {equal}", self.variable(variable))
            }
            Gadget::Filler => "filler".to_owned(),
        }
    }

    fn colour(&self, colour: usize) -> (String, Rgb) {
        let (name, hue) = match self.reduction.meaning(colour) {
            Meaning::Occurrence { variable, which } => {
                let (name, hue) =
                    [("p", Hue::Blue), ("n1", Hue::Orange), ("n2", Hue::Green)][which];
                (format!("{name}({})", self.variable(variable)), hue)
            }
            Meaning::Spare(index) => (format!("spare {}", index + 1), Hue::Grey),
            Meaning::Question => ("c0".to_owned(), Hue::Purple),
        };
        (name, of_hue(hue))
    }

    fn chip(&self, colour: usize, x: usize, taken: Option<usize>) -> Markup {
        let (name, rgb) = self.colour(colour);
        let (strength, edge, ink, weight) = match taken {
            None => (0.3, rgb, INK, "normal"),
            Some(taken) if taken == colour => (0.5, INK, INK, "bold"),
            Some(_) => (0.08, RULE, MUTED, "normal"),
        };
        html! {
            rect x=(x) y="4" width=(CHIP - 4) height="20" rx="10" fill=(hex(tint(rgb, strength)))
                stroke=(hex(edge)) {}
            text x=(x + CHIP / 2 - 2) y="18" font-size="11" text-anchor="middle" fill=(hex(ink))
                font-weight=(weight) { (name) }
        }
    }

    fn card(&self, card: &Card, column: &Column) -> Markup {
        let chip_x = |position: usize| column.label_width + position * CHIP;
        let note = |words: &str| html! { text x=(chip_x(0)) y="18" fill=(hex(MUTED)) { (words) } };
        let (edge, thickness) = if card.is_question { (of_hue(Hue::Purple), 2) } else { (RULE, 1) };
        html! {
            rect width=(column.width - 2 * MARGIN) height="28" rx="5" fill="#fff"
                stroke=(hex(edge)) stroke-width=(thickness) {}
            text x="10" y="18" { (card.label) }
            @match (&card.colours, card.taken) {
                (None, None) => (note("any colour")),
                (None, Some(taken)) => { (note("any")) (self.chip(taken, chip_x(1), card.taken)) }
                (Some(colours), _) => {
                    @if colours.is_empty() { (note("no colour")) }
                    @for (position, &colour) in colours.iter().enumerate() {
                        (self.chip(colour, chip_x(position), card.taken))
                    }
                }
            }
        }
    }

    fn columns(&self, colouring: Option<&[usize]>) -> [Column; 3] {
        let instance = self.reduction.instance();
        let sides = instance.sides();
        let card = |(element, colours): (usize, Option<&[usize]>)| Card {
            label: self.label(element),
            colours: colours.map(<[_]>::to_vec),
            taken: colouring.map(|colouring| colouring[element]),
            is_question: element == instance.question().element.index(),
        };
        [[true, false], [true, true], [false, true]].map(|wanted| {
            let members = instance.elements().enumerate().filter(|(at, _)| sides[*at] == wanted);
            Column::new(members.map(card).collect())
        })
    }
}

fn block(x: usize, y: usize, width: usize, height: usize, hue: Hue) -> Markup {
    let colour = hex(of_hue(hue));
    html! {
        rect x=(x) y=(y) width=(width) height=(height) rx="14" fill=(colour) fill-opacity="0.09"
            stroke=(colour) stroke-width="2" {}
    }
}

/// Draws the instance as an SVG document. `colouring` must have been verified.
pub(crate) fn instance_svg(reduction: &Reduction, colouring: Option<&[usize]>) -> Result<String> {
    let instance = reduction.instance();
    let colours = instance.colour_count();
    Error::check_limit("colours of a drawn instance", colours as u64, MAX_DRAWN_COLOURS)?;
    let unchanged = reduction.normal_form().clauses().eq(reduction.formula().clauses());
    let drawing = Drawing { reduction, unchanged };
    let columns = drawing.columns(colouring);
    let [first, both, second] = columns.each_ref().map(|column| column.width);
    let lefts = [MARGIN, MARGIN + first, MARGIN + first + both];
    let width = first + both + second + 2 * MARGIN;
    let bottom = TOP + ROW * columns.iter().map(|column| column.cards.len()).fold(0, usize::max);
    let key = format!(
        "Each card is an element with the colours that it allows, and each block must hold all \
         {colours} colours. p, n1 and n2 are a variable's plain and two negated occurrences.{}",
        if colouring.is_some() { " The colours taken are in bold." } else { "" }
    );
    let key = wrap(&key, |line| line.chars().count() * LETTER <= width - 2 * MARGIN);
    let asked = drawing.colour(instance.question().colour.index()).0;
    let headings = ["first block only", "both blocks", "second block only"];
    let picture = html! {
        g font-size="12" fill=(hex(INK)) {
            text x=(MARGIN) y="34" font-size="17" font-weight="bold" {
                "Can the question element take colour " (asked) "?"
            }
            (block(lefts[0], 56, first + both, bottom - 46, Hue::Orange))
            (block(lefts[1], 68, both + second, bottom - 46, Hue::Green))
            @for ((column, left), heading) in columns.iter().zip(lefts).zip(headings) {
                text x=(left + column.width / 2) y=(TOP - 16) font-size="14" font-weight="bold"
                    text-anchor="middle" { (heading) }
                @for (row, card) in column.cards.iter().enumerate() {
                    g transform={ "translate(" (left + MARGIN) " " (TOP + row * ROW) ")" } {
                        (drawing.card(card, column))
                    }
                }
            }
            @for (row, line) in key.iter().enumerate() {
                text x=(MARGIN) y=(bottom + 48 + 17 * row) fill=(hex(MUTED)) { (line) }
            }
        }
    };
    Ok(svg_document(width as f64, (bottom + 48 + 17 * key.len()) as f64, picture).into_string())
}
