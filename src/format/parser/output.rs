//! Drafts in, records out. A grid is held back, because the next one may belong to it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::format::builder::{Builder, tag_of_shape};
use crate::format::draft::Draft;
use crate::format::fault::Fault;
use crate::format::names::Role;
use crate::format::{Header, Record};
use crate::{Error, Result};

/// The most distinct keys in the objects of one input, and the most solutions below a grid.
const MAX_KEYS: usize = 1000;

pub(super) struct Output {
    pub(super) builder: Builder,
    pub(super) ready: VecDeque<Result<Record, Fault>>,
    /// The records so far, sound or not.
    pub(super) count: u64,
    /// The last grid, which its solution or its region map may still follow.
    held: Option<Draft>,
    /// Whether region maps come before their puzzles.
    maps_first: bool,
}

impl Output {
    pub(super) fn new(builder: Builder) -> Self {
        Self { builder, ready: VecDeque::new(), count: 0, held: None, maps_first: false }
    }

    /// Whether nothing waits.
    pub(super) fn is_idle(&self) -> bool {
        self.ready.is_empty() && self.held.is_none()
    }

    /// Whether the first record is still to come.
    pub(super) fn is_unused(&self) -> bool {
        self.count == 0 && self.held.is_none()
    }

    /// Builds the grid that was held back.
    pub(super) fn release(&mut self) {
        if let Some(draft) = self.held.take() {
            self.accept(Ok(draft));
        }
    }

    /// A record, sound or not.
    pub(super) fn accept(&mut self, draft: Result<Draft, Fault>) {
        self.release();
        self.count += 1;
        self.ready.push_back(draft.and_then(|draft| self.builder.build(draft)));
    }

    /// A fault that does not count as a record.
    pub(super) fn report(&mut self, fault: Fault) {
        self.release();
        self.ready.push_back(Err(fault));
    }

    pub(super) fn set_shape(&mut self, name: &str, line: u64) {
        self.release();
        // Even a wrong name stays, so that the puzzles below do not pass as another shape.
        self.builder.shape = Some(tag_of_shape(name).unwrap_or_else(|error| {
            self.ready.push_back(Err(Fault { line, error }));
            name.to_owned()
        }));
    }

    /// Holds a grid back, or joins it to the last one as its solution or its region map.
    pub(super) fn pair(&mut self, draft: Draft) {
        let role = draft.fields.last().map_or(Role::Other, |title| Role::of(title));
        let is_map = role == Role::Regions || draft.resembles_map();
        let follows_as_map = !self.maps_first && (is_map || self.builder.needs_maps());
        match self.held.as_mut().filter(|held| held.order == draft.order) {
            Some(held) if role == Role::Solution && held.fields.len() < MAX_KEYS => {
                held.fields.push(draft.as_field());
            }
            Some(held) if held.resembles_map() && !is_map => {
                self.builder.shape = Some(held.jigsaw_tag());
                (self.held, self.maps_first) = (Some(draft), true);
            }
            Some(held) if held.shape.is_none() && follows_as_map => {
                held.shape = Some(draft.jigsaw_tag());
            }
            _ => {
                self.release();
                self.held = Some(draft);
            }
        }
    }

    /// A record that may have keys: its fields go in the order of the keys so far.
    pub(super) fn accept_keyed(&mut self, draft: Result<Draft, Fault>) {
        self.release();
        let aligned = draft.and_then(|mut draft| {
            self.align_keys(&mut draft).map_err(Fault::at(draft.line())).map(|()| draft)
        });
        self.accept(aligned);
    }

    fn align_keys(&mut self, draft: &mut Draft) -> Result<()> {
        let mut keys = std::mem::take(&mut draft.keys).into_iter();
        let Some(puzzle) = keys.next() else { return Ok(()) };
        let new = || Arc::new(Header { puzzle, position: 0, fields: Vec::new() });
        let header = self.builder.header.get_or_insert_with(new);
        let mut fields = vec![String::new(); header.fields.len()];
        for (key, value) in keys.zip(std::mem::take(&mut draft.fields)) {
            let is_free = |&at: &usize| header.fields[at] == key && fields[at].is_empty();
            if let Some(at) = (0..fields.len()).find(is_free) {
                fields[at] = value;
            } else {
                Error::check_limit("keys", fields.len() as u64 + 1, MAX_KEYS as u64)?;
                Arc::make_mut(header).fields.push(key);
                fields.push(value);
            }
        }
        draft.fields = fields;
        Ok(())
    }
}
