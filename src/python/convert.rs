//! Python values to ours, and back.

use std::io::Cursor;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use serde_json::Value;

use super::InputError;
use super::puzzle::PyPuzzle;
use crate::encode::{Cnf, Literal};
use crate::format::{ReadOptions, Reader};
use crate::{Budget, Puzzle, Result};

/// A list of dictionaries, which `pandas.DataFrame` takes as it is.
pub(super) type Rows<'py> = Bound<'py, PyList>;

pub(super) fn to_python<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Null => py.None().into_bound_py_any(py),
        Value::Bool(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => match number.as_i128() {
            Some(whole) => whole.into_bound_py_any(py),
            None => number.as_f64().into_bound_py_any(py),
        },
        Value::String(text) => text.into_bound_py_any(py),
        Value::Array(items) => items
            .iter()
            .map(|item| to_python(py, item))
            .collect::<PyResult<Vec<_>>>()?
            .into_bound_py_any(py),
        Value::Object(pairs) => {
            let dictionary = PyDict::new(py);
            pairs
                .iter()
                .try_for_each(|(key, item)| dictionary.set_item(key, to_python(py, item)?))?;
            Ok(dictionary.into_any())
        }
    }
}

/// A Python value as JSON text. Paths become strings, and NumPy's numbers plain ones.
pub(super) fn json_text(value: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = value.py();
    let plain = py.eval(
        c"lambda value: value.tolist() if hasattr(value, 'tolist') else str(value)",
        None,
        None,
    )?;
    let options = PyDict::new(py);
    options.set_item("default", plain)?;
    py.import("json")?.call_method("dumps", (value,), Some(&options))?.extract()
}

pub(super) fn rows<'py, Row: AsRef<[Value]>>(
    py: Python<'py>,
    columns: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Row>,
) -> PyResult<Rows<'py>> {
    let keys: Vec<_> = columns.iter().map(|column| PyString::new(py, column.as_ref())).collect();
    let list = PyList::empty(py);
    for cells in rows {
        let row = PyDict::new(py);
        keys.iter()
            .zip(cells.as_ref())
            .try_for_each(|(key, cell)| row.set_item(key, to_python(py, cell)?))?;
        list.append(row)?;
    }
    Ok(list)
}

/// `default`, with the limits that the caller gave in its place.
pub(super) fn budget(
    default: Budget,
    timeout: Option<f64>,
    max_nodes: Option<u64>,
) -> PyResult<Budget> {
    let budget = max_nodes.map_or(default, |nodes| default.with_nodes(nodes));
    let Some(seconds) = timeout else { return Ok(budget) };
    match Duration::try_from_secs_f64(seconds) {
        Ok(time) if !time.is_zero() => Ok(budget.with_time(time)),
        _ => Err(InputError::new_err("`timeout` must be a positive number of seconds")),
    }
}

/// Opens a path, or a string as the command line takes it. `None` for any other value.
pub(super) fn reader(source: &Bound<'_, PyAny>, shape: Option<String>) -> PyResult<Option<Reader>> {
    let options = ReadOptions { shape };
    // Opening can block, as on a named pipe.
    let opened = match (source.extract::<String>(), source.extract::<PathBuf>()) {
        (Ok(text), _) if text.contains('\n') => {
            Ok(Reader::new(Cursor::new(text), "<text>", &options))
        }
        (Ok(text), _) => source.py().detach(|| Reader::open(&text, &options)),
        (_, Ok(path)) => source.py().detach(|| Reader::from_path(&path, &options)),
        _ => return Ok(None),
    };
    Ok(Some(opened?))
}

/// The puzzles of a `Puzzle`, a path, a string, or an iterable of puzzles, strings or rows.
pub(super) fn puzzles(source: &Bound<'_, PyAny>, shape: Option<String>) -> PyResult<Vec<Puzzle>> {
    if let Ok(puzzle) = source.cast::<PyPuzzle>() {
        return Ok(vec![puzzle.get().0.clone()]);
    }
    if let Some(reader) = reader(source, shape.clone())? {
        let read =
            || reader.map(|record| record.map(|record| record.puzzle)).collect::<Result<_>>();
        return Ok(source.py().detach(read)?);
    }
    // A data frame iterates over its column names, so it is asked for the column instead.
    if source.hasattr("keys")? && source.contains("puzzle")? {
        return puzzles(&source.get_item("puzzle")?, shape);
    }
    source.try_iter()?.map(|item| puzzle(&item?, shape.clone())).collect()
}

/// One puzzle: a `Puzzle`, a path, a string, a row with a `puzzle`, or a grid as nested lists.
pub(super) fn puzzle(source: &Bound<'_, PyAny>, shape: Option<String>) -> PyResult<Puzzle> {
    // The common case in a long list needs none of the reader's set-up.
    if let Ok(line) = source.extract::<String>()
        && (line.len(), &shape) == (81, &None)
        && line.bytes().all(|symbol| symbol == b'.' || symbol.is_ascii_digit())
    {
        return Ok(Puzzle::from_line(&line)?);
    }
    let is_scalar = source.is_instance_of::<PyPuzzle>() || source.extract::<PathBuf>().is_ok();
    let found = if is_scalar || source.hasattr("keys")? && source.contains("puzzle")? {
        puzzles(source, shape)?
    } else if source.try_iter().is_ok() {
        puzzles(&PyString::new(source.py(), &(json_text(source)? + "\n")), shape)?
    } else {
        return Err(PyTypeError::new_err(format!("expected a puzzle, not {}", source.repr()?)));
    };
    match <[Puzzle; 1]>::try_from(found) {
        Ok([only]) => Ok(only),
        Err(several) => {
            Err(InputError::new_err(format!("expected one puzzle, found {}", several.len())))
        }
    }
}

/// A formula from clauses of DIMACS literals. It goes through the DIMACS reader for its limits.
pub(super) fn formula(clauses: &[Vec<i64>]) -> PyResult<Cnf> {
    if clauses.iter().flatten().any(|&literal| literal == 0) {
        return Err(InputError::new_err("0 is not a literal: variables count from 1"));
    }
    let variables =
        clauses.iter().flatten().map(|literal| literal.unsigned_abs()).max().unwrap_or(0);
    let mut cnf = Cnf::parse(&format!("p cnf {variables} 0"), "<clauses>")?;
    for clause in clauses {
        cnf.add_clause(clause.iter().filter_map(|&literal| Literal::from_dimacs(literal)));
    }
    Ok(cnf)
}

pub(super) fn clauses(cnf: &Cnf) -> Vec<Vec<i64>> {
    cnf.clauses().map(|clause| clause.iter().map(|literal| literal.to_dimacs()).collect()).collect()
}

/// The values of the first `variables` variables under a model of DIMACS literals.
pub(super) fn values(model: &[i64], variables: usize) -> Vec<bool> {
    let mut values = vec![false; variables];
    for literal in model.iter().filter_map(|&literal| Literal::from_dimacs(literal)) {
        if let Some(value) = values.get_mut(literal.variable()) {
            *value = literal.is_positive();
        }
    }
    values
}

pub(super) fn model(values: &[bool]) -> Vec<i64> {
    values
        .iter()
        .enumerate()
        .map(|(variable, &value)| Literal::new(variable, value).to_dimacs())
        .collect()
}
