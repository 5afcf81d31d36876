//! A spawner: its countdown, its cap, its attempts and its rate so far.

use super::Panel;
use crate::entity::EntityType;
use crate::math::TICKS_PER_HOUR;
use crate::scene::{Scene, Tone};
use crate::spawn::Entry;
use crate::text::{failure_in_words, grouped, seconds};

const MAX_ATTEMPTS: usize = 6;

pub fn describe(scene: &Scene, index: usize, panel: &mut dyn Panel) {
    let (state, spawners) = (scene.state(), &scene.state().spawners);
    let spec = &spawners.specs[index].0;
    let kind = spawners.entry(index).map_or("empty", Entry::name);
    let entities = || state.entities.identities.iter().zip(&state.entities.bodies);
    panel.heading(&format!("Spawner {index}: {kind}"));
    panel.gauge("delay", spawners.delays[index].max(0) as u32, spec.max_delay.max(0) as u32);
    let nearby = entities().filter(|(identity, body)| {
        identity.kind == kind && body.bounds().overlaps(&spec.cap_box())
    });
    panel.gauge("nearby", nearby.count() as u32, spec.max_nearby);
    let players = entities().filter(|pair| pair.0.entity_type == EntityType::Player);
    let nearest =
        players.map(|(_, body)| (body.at - spec.at.centre()).length()).min_by(f64::total_cmp);
    let distance = nearest.map_or("none".into(), |distance| format!("{distance:.1} off"));
    panel.field("player", &format!("{distance}, range {}", spec.player_range));
    if !spawners.awake[index] {
        panel.text("Asleep: no player is in range.", Tone::Bad);
    }

    let attempts = &scene.replay.attempts;
    if !attempts.is_empty() {
        panel.heading(&format!("Attempts in tick {}", state.tick + 1));
    }
    for attempt in &attempts[attempts.len().saturating_sub(MAX_ATTEMPTS)..] {
        let (words, tone) = attempt
            .failure
            .map_or(("spawned", Tone::Good), |failure| (failure_in_words(failure), Tone::Bad));
        panel.hanging((&format!("{:<8} ", attempt.cell), Tone::Text), words, tone);
    }

    panel.heading("Rate of the map so far");
    let with_rate = |count: u64| {
        format!(
            "{count} ({} an hour)",
            grouped(count as f64 * TICKS_PER_HOUR as f64 / state.tick.max(1) as f64)
        )
    };
    panel.field("spawned", &with_rate(state.spawned));
    if !state.constants.collectors.is_empty() {
        panel.field("caught", &with_rate(state.collected));
    }
    let (counts, period) = scene.history.spawns(state.tick, panel.value_width());
    if !counts.is_empty() {
        panel.sparkline(&format!("{} s", seconds(period)), &counts);
    }
}
