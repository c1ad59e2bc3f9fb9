//! Writes a certificate as JSON, one step or solution to a line.

use serde_json::{Map, Value, json};

use super::{Certificate, Fractional, Step, VERSION};
use crate::model::Structure;

impl Certificate {
    /// The text that [`Self::from_json`] reads.
    pub fn to_json(&self) -> String {
        let structure = self.puzzle.structure();
        let mut fields = vec![
            ("version", VERSION.to_string()),
            ("puzzle", Value::from(self.puzzle.to_string()).to_string()),
        ];
        fields.extend(self.solved.map(|solved| ("solved", solved.to_string())));
        fields.extend(self.refuted.map(|refuted| ("refuted", refuted.to_string())));
        fields.push(("steps", list(self.steps.iter().map(|step| step.to_json(structure)))));
        if let Some(fractional) = &self.fractional {
            fields.push(("fractional", fractional.to_json(structure).to_string()));
        }
        if !self.witnesses.is_empty() {
            let witnesses = self.witnesses.iter().map(|witness| witness.to_json(structure));
            fields.push(("witnesses", list(witnesses)));
        }
        let lines: Vec<_> =
            fields.iter().map(|(key, text)| format!("  \"{key}\": {text}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}

fn list(items: impl Iterator<Item = Value>) -> String {
    let lines: Vec<String> = items.map(|item| format!("\n    {item}")).collect();
    if lines.is_empty() { "[]".to_owned() } else { format!("[{}\n  ]", lines.join(",")) }
}

impl Step {
    fn to_json(&self, structure: &Structure) -> Value {
        let weights = self.weights.iter();
        let weights =
            weights.map(|&(held, weight)| (structure.constraint_name(held), json!(weight)));
        let eliminates = self.eliminates.iter().map(|&gone| structure.candidate_name(gone));
        let mut fields = Map::new();
        fields.extend(self.name.iter().map(|name| ("name".to_owned(), json!(name))));
        fields.insert("weights".to_owned(), Value::Object(weights.collect()));
        fields.insert("eliminates".to_owned(), eliminates.collect());
        Value::Object(fields)
    }
}

impl Fractional {
    fn to_json(&self, structure: &Structure) -> Value {
        let entries = self.numerators.iter().map(|(candidate, numerator)| {
            let whole = *numerator == self.denominator;
            let text = if whole { "1".into() } else { format!("{numerator}/{}", self.denominator) };
            (structure.candidate_name(*candidate), Value::String(text))
        });
        Value::Object(entries.collect())
    }
}
