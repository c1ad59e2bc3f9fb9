//! Rules and rule sets by name.

use super::sets::SETS;
use super::{RuleEntry, RuleSet, basic, blocks, chains, explainer, patterns};
use crate::{Error, Result};

/// The rules that can be asked for by name.
///
/// The default registry holds the rules of this module. [`crate::counting::registry`] adds the
/// counting rules.
#[derive(Clone, Copy, Default)]
pub struct Registry {
    extra: &'static [RuleEntry],
}

/// What a name in a [`Registry`] stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The name.
    pub name: &'static str,
    /// A rule's pattern in a few words; empty for a set.
    pub summary: &'static str,
    /// The rules and sets in a set; empty for a rule.
    pub members: &'static [&'static str],
    /// Whether some of it works only on the 9×9 Sudoku.
    pub classic_only: bool,
    /// Whether some of it holds only in a puzzle with exactly one solution.
    pub assumes_uniqueness: bool,
}

impl Registry {
    /// The default registry with more rules, from a later layer.
    pub(crate) const fn extended(extra: &'static [RuleEntry]) -> Self {
        Self { extra }
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &'static RuleEntry> + use<> {
        let own = [basic::ENTRIES, blocks::ENTRIES, patterns::ENTRIES, chains::ENTRIES];
        own.into_iter().chain([explainer::ENTRIES, self.extra]).flatten()
    }

    /// The name of every set, then of every rule.
    pub fn names(&self) -> Vec<&'static str> {
        SETS.iter().map(|set| set.name).chain(self.rules().map(|entry| entry.name)).collect()
    }

    /// The rules and sets of a comma list, such as `basics,x-wing`, to be tried in that order.
    pub fn select(&self, list: &str) -> Result<RuleSet> {
        let (mut rules, mut named) = (Vec::new(), Vec::new());
        for name in list.split(',').map(|name| name.trim().to_ascii_lowercase()) {
            self.expand(&name, &mut rules)?;
            named.extend(self.rules().find(|entry| entry.name == name));
        }
        Ok(RuleSet::new(rules, named))
    }

    fn expand(&self, name: &str, rules: &mut Vec<RuleEntry>) -> Result<()> {
        if let Some(set) = SETS.iter().find(|set| set.name == name) {
            return set.members.iter().try_for_each(|member| self.expand(member, rules));
        }
        let entry = self.rules().find(|entry| entry.name == name);
        let entry = entry.ok_or_else(|| Error::unknown_name("rule", name, self.names()))?;
        if rules.iter().all(|known| known.name != name) {
            rules.push(*entry);
        }
        Ok(())
    }

    /// What a rule or set is.
    pub fn describe(&self, name: &str) -> Result<Description> {
        let mut rules = Vec::new();
        self.expand(name, &mut rules)?;
        let (name, summary, members) = match SETS.iter().find(|set| set.name == name) {
            Some(set) => (set.name, "", set.members),
            None => (rules[0].name, rules[0].rule.summary(), &[][..]),
        };
        let other_shape = crate::Structure::latin(4)?;
        let classic_only = rules.iter().any(|entry| !entry.rule.supports(&other_shape));
        let assumes_uniqueness = rules.iter().any(|entry| entry.rule.assumes_uniqueness());
        Ok(Description { name, summary, members, classic_only, assumes_uniqueness })
    }
}

impl std::fmt::Debug for Registry {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entries(self.names()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_distinct_and_each_can_be_selected() {
        let registry = Registry::default();
        let names = registry.names();
        for (index, name) in names.iter().enumerate() {
            assert!(!names[..index].contains(name), "{name} is listed twice");
            assert!(!registry.select(name).unwrap().names().is_empty());
        }
    }

    #[test]
    fn a_list_keeps_its_order_and_drops_repeats() {
        let rules = Registry::default().select("Naked-Single, singles").unwrap();
        assert_eq!(rules.names(), ["naked-single", "full-house", "hidden-single"]);
    }
}
