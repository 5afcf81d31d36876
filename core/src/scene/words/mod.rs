//! What the lines round the map say.

mod caption;
mod cursor;
mod narration;
pub(super) mod rates;

use super::{Job, Overlay, SPEEDS, Scene};

impl Scene {
    /// The map's own, or else its file's name.
    pub fn title(&self) -> &str {
        match self.scenario().title.as_str() {
            "" => self.document.name.trim_end_matches('/').rsplit('/').next().unwrap_or_default(),
            title => title,
        }
    }

    pub fn about(&self) -> &str {
        &self.scenario().about
    }

    pub fn release(&self) -> &'static str {
        self.world().rules().name
    }

    pub fn overlay_name(&self) -> Option<&'static str> {
        (self.overlay != Overlay::None).then(|| self.overlay.name())
    }

    /// Whether time is passing, and how.
    pub fn activity(&self) -> String {
        let speed = SPEEDS[self.speed];
        match (self.job, &self.recording) {
            (Some(Job::Play { .. }), _) => format!("playing {speed}/s"),
            (Some(Job::Seek { tick, .. }), _) => format!("going to {tick}"),
            (Some(Job::Continue { .. }), _) => "running".into(),
            (None, Some(recording)) if self.step > 0 => {
                format!("paused · event {}/{}", self.step, recording.steps())
            }
            (None, _) => format!("paused · {speed}/s"),
        }
    }
}
