//! When the next frame may be drawn, so that a slow link can carry play.

use std::time::{Duration, Instant};

/// At most 25 frames a second.
pub const FRAME: Duration = Duration::from_millis(40);
/// Play leaves out frames to stay within this. The ticks go on at their own speed.
const PLAY_BYTES_A_SECOND: f64 = 25_000.0;

pub struct Pacing {
    pub next_frame: Instant,
    next_frame_of_play: Instant,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Pacing { next_frame: now + FRAME, next_frame_of_play: now }
    }

    pub fn is_due(&self, now: Instant, is_playing: bool) -> bool {
        now >= self.next_frame && (!is_playing || now >= self.next_frame_of_play)
    }

    /// `bytes` are those that the terminal has been sent since the frame before.
    pub fn drew(&mut self, now: Instant, bytes: usize) {
        self.next_frame = now + FRAME;
        self.next_frame_of_play = now + Duration::from_secs_f64(bytes as f64 / PLAY_BYTES_A_SECOND);
    }

    /// The answer to a key does not wait for the link.
    pub fn heard_input(&mut self, now: Instant) {
        self.next_frame_of_play = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_frame_delays_play_and_nothing_else() {
        let start = Instant::now();
        let (mut pacing, after) = (Pacing::new(start), |ms| start + Duration::from_millis(ms));
        pacing.drew(start, 5000);
        assert!(!pacing.is_due(after(39), false) && pacing.is_due(after(41), false));
        assert!(!pacing.is_due(after(199), true) && pacing.is_due(after(201), true));
        pacing.heard_input(after(10));
        assert!(!pacing.is_due(after(39), true) && pacing.is_due(after(41), true));
    }
}
