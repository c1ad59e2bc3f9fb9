//! Two blocks as a formula and as an exact cover. Both number the candidates member by member.

use super::{Member, Search};
use crate::budget::OutOfBudget;
use crate::encode::{AtMostOne, Cnf, ExactCover, Literal};
use crate::solve::general::{Found, solve_cnf, solve_cover};
use crate::solve::{Goal, Stop};
use crate::{Budget, Result};

pub(super) fn by_sat(members: &[Member], colours: usize, budget: &Budget) -> Search {
    let mut cnf = Cnf::new(0);
    let mut claims = vec![Vec::new(); 2 * colours];
    for member in members {
        // A member that is given several colours may take any, so one clause is enough.
        let literals: Vec<Literal> = member.colours.iter().map(|_| cnf.add_variable()).collect();
        for (colour, &literal) in member.colours.iter().zip(&literals) {
            member.blocks().for_each(|side| claims[side * colours + colour].push(literal));
        }
        cnf.add_clause(literals);
    }
    for rivals in &claims {
        AtMostOne::Commander.add(rivals, &mut cnf);
    }
    read(solve_cnf(&cnf, Goal::ANY, budget), members, |model, candidate| model[candidate])
}

pub(super) fn by_cover(members: &[Member], colours: usize, budget: &Budget) -> Result<Search> {
    let mut problem = ExactCover::new(members.len(), 2 * colours)?;
    for (index, member) in members.iter().enumerate() {
        for colour in &member.colours {
            let claims = member.blocks().map(|side| members.len() + side * colours + colour);
            problem.add_option(&std::iter::once(index).chain(claims).collect::<Vec<_>>())?;
        }
    }
    let mut found = solve_cover(&problem, Goal::ANY, budget);
    found.solutions.iter_mut().for_each(|cover| cover.sort_unstable());
    Ok(read(found, members, |cover, candidate| cover.binary_search(&candidate).is_ok()))
}

fn read<T>(found: Found<T>, members: &[Member], holds: impl Fn(&T, usize) -> bool) -> Search {
    let colours_in = |solution: &T| {
        let mut end = 0;
        let colour_of = |member: &Member| {
            let mut candidates = (end..).zip(&member.colours);
            end += member.colours.len();
            candidates.find(|&(candidate, _)| holds(solution, candidate)).map_or(0, |(_, &c)| c)
        };
        members.iter().map(colour_of).collect()
    };
    match found.stop {
        Stop::OutOfBudget => (Err(OutOfBudget), found.nodes),
        _ => (Ok(found.solutions.first().map(colours_in)), found.nodes),
    }
}
