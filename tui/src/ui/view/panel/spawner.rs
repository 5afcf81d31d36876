//! A spawner: its countdown, its cap, its attempts and its rate so far.

use mobstep_core::internals::entity::EntityType;
use mobstep_core::internals::math::TICKS_PER_HOUR;
use mobstep_core::internals::spawn::Entry;

use super::PanelText;
use crate::ui::scene::Scene;
use crate::ui::view::theme;
use crate::ui::view::write::coloured;
use mobstep_core::internals::text::{failure_in_words, grouped, seconds};

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MAX_ATTEMPTS: usize = 6;

pub fn describe(scene: &Scene, index: usize, panel_text: &mut PanelText) {
    let (state, spawners) = (scene.state(), &scene.state().spawners);
    let spec = &spawners.specs[index].0;
    let kind = spawners.entry(index).map_or("empty", Entry::name);
    let entities = || state.entities.identities.iter().zip(&state.entities.bodies);
    panel_text.heading(&format!("Spawner {index}: {kind}"));
    panel_text.gauge("delay", spawners.delays[index].max(0) as u32, spec.max_delay.max(0) as u32);
    let nearby = entities().filter(|(identity, body)| {
        identity.kind == kind && body.bounds().overlaps(&spec.cap_box())
    });
    panel_text.gauge("nearby", nearby.count() as u32, spec.max_nearby);
    let players = entities().filter(|pair| pair.0.entity_type == EntityType::Player);
    let nearest =
        players.map(|(_, body)| (body.at - spec.at.centre()).length()).min_by(f64::total_cmp);
    let distance = nearest.map_or("none".into(), |distance| format!("{distance:.1} off"));
    panel_text.field("player", format!("{distance}, range {}", spec.player_range));
    if !spawners.awake[index] {
        panel_text.text("Asleep: no player is in range.", theme::BAD);
    }

    let attempts = &scene.replay.attempts;
    if !attempts.is_empty() {
        panel_text.heading(&format!("Attempts in tick {}", state.tick + 1));
    }
    for attempt in &attempts[attempts.len().saturating_sub(MAX_ATTEMPTS)..] {
        let (words, colour) = attempt
            .failure
            .map_or(("spawned", theme::GOOD), |failure| (failure_in_words(failure), theme::BAD));
        panel_text.hanging(coloured(format!("{:<8} ", attempt.cell), theme::TEXT), words, colour);
    }

    panel_text.heading("Rate of the map so far");
    let with_rate = |count: u64| {
        format!(
            "{count} ({} an hour)",
            grouped(count as f64 * TICKS_PER_HOUR as f64 / state.tick.max(1) as f64)
        )
    };
    panel_text.field("spawned", with_rate(state.spawned));
    if !state.constants.collectors.is_empty() {
        panel_text.field("caught", with_rate(state.collected));
    }
    let (counts, period) =
        scene.history.spawns(state.tick, usize::from(panel_text.width).saturating_sub(10));
    if let Some(&most) = counts.iter().max() {
        let bars: String =
            counts.iter().map(|&count| BARS[(7 * count).div_ceil(most.max(1)) as usize]).collect();
        panel_text.hanging(
            coloured(format!("{:<9}", format!("{} s", seconds(period))), theme::DIM),
            &bars,
            theme::GOOD,
        );
    }
}
