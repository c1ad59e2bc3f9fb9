//! Exact elimination on sparse integer equations, which turns a rough solution into an exact one.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedMul, Signed};

use crate::budget::{Meter, OutOfBudget};

/// Terms that sum to zero: variables in ascending order, each with a factor that is not zero.
pub(super) type Equation<T> = Vec<(usize, T)>;

/// How often the scale of the rounding may double.
const DOUBLINGS: i32 = 40;

/// Machine integers, which are tried first, or integers of any size.
pub(super) trait Exact:
    Clone + Integer + Signed + CheckedAdd + CheckedMul + From<i64> + Into<BigInt>
{
    /// The budget's nodes for combining equations of this many terms.
    fn nodes(terms: usize) -> u64;

    /// Whether it is far enough from overflow to be negated.
    fn is_safe(&self) -> bool;
}

impl Exact for i64 {
    fn nodes(terms: usize) -> u64 {
        terms as u64 >> 10
    }

    fn is_safe(&self) -> bool {
        *self != i64::MIN
    }
}

impl Exact for BigInt {
    fn nodes(terms: usize) -> u64 {
        1 + (terms as u64 >> 4)
    }

    fn is_safe(&self) -> bool {
        true
    }
}

enum Failure {
    Overflow,
    OutOfBudget,
}

impl From<OutOfBudget> for Failure {
    fn from(_: OutOfBudget) -> Self {
        Self::OutOfBudget
    }
}

/// An integer solution, without a common divisor, that passes `accept` and is close to a multiple
/// of `guide`. It is zero wherever the guide is.
///
/// The free variables are rounded, at ever finer scales, and the others follow exactly.
pub(super) fn solution_near(
    mut equations: Vec<Equation<i64>>,
    guide: &[f64],
    accept: impl Fn(&[BigInt]) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<BigInt>>, OutOfBudget> {
    for equation in &mut equations {
        equation.retain(|&(variable, _)| guide[variable] != 0.0);
    }
    let found = match round::<i64>(&equations, guide, &accept, meter) {
        Err(Failure::Overflow) => round::<BigInt>(&equations, guide, &accept, meter),
        other => other,
    };
    found.map_err(|_| OutOfBudget)
}

fn round<T: Exact>(
    equations: &[Equation<i64>],
    guide: &[f64],
    accept: impl Fn(&[BigInt]) -> bool,
    meter: &mut Meter,
) -> Result<Option<Vec<BigInt>>, Failure> {
    let triangle = triangulate::<T>(equations.iter().map(widened).collect(), guide.len(), meter)?;
    let sizes = guide.iter().map(|value| value.abs()).filter(|&size| size > 0.0);
    let unit = sizes.fold(f64::INFINITY, f64::min);
    for doublings in (0..DOUBLINGS).step_by(2) {
        let scale = f64::from(doublings).exp2() / unit;
        let mut point: Vec<T> =
            guide.iter().map(|&v| T::from((v * scale).round() as i64)).collect();
        substitute_back(&triangle, &mut point).ok_or(Failure::Overflow)?;
        meter.spend(T::nodes(triangle.len() * point.len()))?;
        if point.iter().zip(guide).all(|(exact, &rough)| exact.is_negative() == (rough < 0.0)) {
            divide_out(&mut point, |value| value);
            let point: Vec<BigInt> = point.into_iter().map(Into::into).collect();
            if accept(&point) {
                return Ok(Some(point));
            }
        }
    }
    Ok(None)
}

pub(super) fn widened<T: Exact>(equation: &Equation<i64>) -> Equation<T> {
    equation.iter().map(|&(variable, factor)| (variable, T::from(factor))).collect()
}

/// Equations, each with a variable that no later one holds. Short equations and rare variables
/// with small factors go first, which keeps both the fill and the numbers small.
fn triangulate<T: Exact>(
    mut equations: Vec<Equation<T>>,
    variables: usize,
    meter: &mut Meter,
) -> Result<Vec<(usize, Equation<T>)>, Failure> {
    // The equations that hold each variable, and some that no longer do.
    let mut holders = vec![Vec::with_capacity(8); variables];
    for (index, equation) in equations.iter().enumerate() {
        equation.iter().for_each(|&(variable, _)| holders[variable].push(index));
    }
    let mut waiting: Vec<usize> = (0..equations.len()).collect();
    let (mut triangle, mut scratch) = (Vec::new(), Vec::new());
    while let Some(next) = (0..waiting.len()).min_by_key(|&at| equations[waiting[at]].len()) {
        let source = std::mem::take(&mut equations[waiting.swap_remove(next)]);
        let rarest =
            source.iter().min_by_key(|(variable, factor)| (factor.abs(), holders[*variable].len()));
        let Some(&(variable, _)) = rarest else { continue };
        for index in std::mem::take(&mut holders[variable]) {
            let equation = &mut equations[index];
            if factor_of(equation, variable).is_some() {
                meter.spend(T::nodes(equation.len() + source.len()))?;
                let gained = |new: usize| holders[new].push(index);
                cancel(equation, &source, variable, &mut scratch, gained)
                    .ok_or(Failure::Overflow)?;
            }
        }
        triangle.push((variable, source));
    }
    Ok(triangle)
}

pub(super) fn factor_of<T>(equation: &Equation<T>, variable: usize) -> Option<&T> {
    equation.binary_search_by_key(&variable, |term| term.0).ok().map(|at| &equation[at].1)
}

/// Replaces `equation` by a positive multiple of itself plus the multiple of `source` that cancels
/// the variable, and tells `gained` each new variable. `None` is an overflow.
pub(super) fn cancel<T: Exact>(
    equation: &mut Equation<T>,
    source: &Equation<T>,
    variable: usize,
    sum: &mut Equation<T>,
    mut gained: impl FnMut(usize),
) -> Option<()> {
    let (own, pivot) = (factor_of(equation, variable)?, factor_of(source, variable)?);
    let (stretch, times) = (pivot.abs(), -own.clone() * pivot.signum());
    let (mut mine, mut theirs) = (0, 0);
    sum.clear();
    while mine < equation.len() || theirs < source.len() {
        let at =
            |terms: &Equation<T>, index: usize| terms.get(index).map_or(usize::MAX, |term| term.0);
        let (left, right) = (at(equation, mine), at(source, theirs));
        let mut factor = T::zero();
        if left <= right {
            factor = equation[mine].1.checked_mul(&stretch)?;
            mine += 1;
        } else {
            gained(right);
        }
        if right <= left {
            factor = factor.checked_add(&source[theirs].1.checked_mul(&times)?)?;
            theirs += 1;
        }
        if !factor.is_zero() {
            sum.push((left.min(right), Some(factor).filter(T::is_safe)?));
        }
    }
    divide_out(sum, |term| &mut term.1);
    std::mem::swap(equation, sum);
    Some(())
}

/// Divides by the greatest common divisor.
fn divide_out<Item, T: Exact>(items: &mut [Item], number: impl Fn(&mut Item) -> &mut T) {
    let mut divisor = T::zero();
    for item in items.iter_mut() {
        let number = number(item);
        if divisor.is_zero() || !number.is_multiple_of(&divisor) {
            divisor = divisor.gcd(number);
        }
        if divisor.is_one() {
            return;
        }
    }
    if !divisor.is_zero() {
        items.iter_mut().map(number).for_each(|number| *number = number.div_floor(&divisor));
    }
}

/// Sets each equation's own variable, stretching the whole point where a division needs it.
fn substitute_back<T: Exact>(triangle: &[(usize, Equation<T>)], point: &mut [T]) -> Option<()> {
    point.iter().all(T::is_safe).then_some(())?;
    for (variable, equation) in triangle.iter().rev() {
        let mut rest = T::zero();
        for (other, factor) in equation.iter().filter(|(other, _)| other != variable) {
            rest = rest.checked_add(&factor.checked_mul(&point[*other])?).filter(T::is_safe)?;
        }
        let pivot = factor_of(equation, *variable)?;
        if !pivot.abs().is_one() {
            let divisor = rest.gcd(pivot);
            let stretch = pivot.abs() / divisor.clone();
            for value in point.iter_mut() {
                *value = value.checked_mul(&stretch).filter(T::is_safe)?;
            }
            rest = rest / divisor;
        }
        point[*variable] = -rest * pivot.signum();
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;

    fn near(equations: Vec<Equation<i64>>, guide: &[f64]) -> Option<Vec<BigInt>> {
        let positive = |point: &[BigInt]| point.iter().all(Signed::is_positive);
        solution_near(equations, guide, positive, &mut Budget::UNLIMITED.start()).unwrap()
    }

    #[test]
    fn a_ray_comes_back_in_lowest_terms() {
        let equations = vec![vec![(0, 3), (1, -7)], vec![(1, 5), (2, -2)]];
        assert_eq!(near(equations, &[0.466, 0.2, 0.5001]).unwrap(), [14, 6, 15].map(BigInt::from));
    }

    #[test]
    fn numbers_grow_past_a_machine_word() {
        let (above, below) = (1_000_003, 1_000_033);
        let equations = (0..5).map(|i| vec![(i, above), (i + 1, -below)]).collect();
        assert_eq!(near(equations, &[1.0; 6]).unwrap()[0], BigInt::from(below).pow(5));
    }

    #[test]
    fn a_misleading_guide_gives_nothing() {
        assert_eq!(near(vec![vec![(0, 1), (1, 1)]], &[1.0, 1.0]), None);
    }
}
