//! The names of a world's block states, those that its release does not know among them.

use std::sync::Arc;

use super::{World, WorldError};
use crate::math::BlockPos;
use crate::rules::{StateId, StateText};

impl World {
    /// A number for a state that the release does not know. It acts as a full cube.
    fn unknown_state(&mut self, text: &StateText) -> Result<StateId, WorldError> {
        let known = self.rules.blocks().state_count();
        let listed = self.unknown.iter().position(|other| other == text);
        let index = listed.unwrap_or(self.unknown.len());
        let id = u16::try_from(known + index).map_err(|_| WorldError::TooManyUnknown(index))?;
        if listed.is_none() {
            Arc::make_mut(&mut self.unknown).push(text.clone());
        }
        Ok(StateId(id))
    }

    /// The nearest state to one from another release: properties that do not fit are passed over,
    /// and a block that is missing is kept as unknown.
    pub fn lenient_state(&mut self, text: &StateText) -> Result<StateId, WorldError> {
        let blocks = self.rules.blocks();
        let Some(block) = blocks.named(&text.name) else { return self.unknown_state(text) };
        let with = |state, (key, value): &(String, String)| {
            blocks.with(state, key, value).unwrap_or(state)
        };
        Ok(text.properties.iter().fold(block.default, with))
    }

    pub fn has_unknown_states(&self) -> bool {
        !self.unknown.is_empty()
    }

    pub fn is_unknown(&self, state: StateId) -> bool {
        usize::from(state.0) >= self.rules.blocks().state_count()
    }

    fn unknown_text(&self, state: StateId) -> Option<&StateText> {
        self.unknown.get(usize::from(state.0).checked_sub(self.rules.blocks().state_count())?)
    }

    /// A state's name with all of its properties.
    pub fn text(&self, state: StateId) -> StateText {
        let known = self.rules.blocks().text(state);
        known.or_else(|| self.unknown_text(state).cloned()).unwrap_or_default()
    }

    /// A state's bare name.
    pub fn name(&self, state: StateId) -> &str {
        let known = self.rules.blocks().type_of(state).map(|block| block.name);
        known.or_else(|| Some(&self.unknown_text(state)?.name)).unwrap_or_default()
    }

    pub fn name_at(&self, cell: BlockPos) -> &str {
        self.name(self.state(cell))
    }

    pub fn property(&self, cell: BlockPos, key: &str) -> Option<&'static str> {
        self.rules.blocks().property(self.state(cell), key)
    }
}
