//! What follows from cells that must not hold only some digits, lest there be a second solution.

use crate::bits::Mask;
use crate::deduce::cells::seeing_all;
use crate::deduce::{Finds, NineView, Reason, Scan, Step, notation};
use crate::model::nine::{HOUSES, houses_of};

/// At least one of `cells` holds a digit outside `digits`.
#[derive(Clone, Copy)]
pub(super) struct Deadly {
    pub(super) cells: u128,
    pub(super) digits: u16,
}

impl Deadly {
    /// The reason of a step that avoids the pattern; `why` is its second half.
    pub(super) fn reason(self, why: &str, nine: &NineView) -> Reason {
        let Self { cells, digits } = self;
        let (names, set) = (notation::nine_cells(cells), notation::nine_digits(digits));
        Reason {
            text: format!("only {set} in {names} would allow a second solution, {why}"),
            pattern: nine.candidates(cells, digits),
            contrast: nine.candidates(cells, nine.digits_in(cells) & !digits),
            ..Reason::default()
        }
    }

    /// Offers the steps of types 1, 2 and 4, under these names.
    pub(super) fn offer(
        self,
        names: [&'static str; 3],
        nine: &NineView,
        finds: &mut Finds,
    ) -> Scan {
        let extras = nine.digits_in(self.cells) & !self.digits;
        let holders = nine.places_of(extras) & self.cells;
        let mut offer = |name, victims, removed, why: &dyn Fn(String) -> String| {
            let step = Step::removing(name, nine.candidates(victims, removed));
            finds.offer(step, || self.reason(&why(notation::nine_cells(holders)), nine))
        };
        if holders.is_power_of_two() {
            return offer(names[0], holders, self.digits, &|cell| {
                format!("so {cell} holds another digit")
            });
        }
        if extras.is_power_of_two() {
            let why = |cells| format!("so one of {cells} is {}", extras.ilog2() + 1);
            offer(names[1], seeing_all(holders), extras, &why)?;
        }
        if holders.count_ones() != 2 {
            return Ok(());
        }
        for house in houses_of(holders.trailing_zeros() as usize) {
            for digit in
                self.digits.ones().filter(|&digit| nine.places[digit] & HOUSES[house] == holders)
            {
                let why = |cells| {
                    let (digit, house) = (digit + 1, notation::nine_house(house));
                    format!(
                        "and one of {cells} is the {digit} of {house}, so the other holds an extra digit"
                    )
                };
                offer(names[2], holders, self.digits & !(1 << digit), &why)?;
            }
        }
        Ok(())
    }
}
