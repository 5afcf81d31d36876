//! A spawner: its countdown, its cap, its attempts and its rate so far.

use mobstep_core::internals::entity::Class;
use mobstep_core::internals::math::TICKS_PER_HOUR;
use mobstep_core::internals::spawn::Entry;

use super::Sheet;
use crate::text::{failure_in_words, grouped, seconds};
use crate::ui::scene::Scene;
use crate::ui::view::theme;
use crate::ui::view::write::ink;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const MOST_ATTEMPTS: usize = 6;

pub fn describe(scene: &Scene, index: usize, sheet: &mut Sheet) {
    let (state, spawners) = (scene.state(), &scene.state().spawners);
    let (spec, kind) =
        (&spawners.specs[index].0, spawners.entry(index).map_or("empty", Entry::name));
    let entities = || state.entities.identities.iter().zip(&state.entities.bodies);
    sheet.heading(&format!("Spawner {index}: {kind}"));
    sheet.gauge("delay", spawners.delays[index].max(0) as u32, spec.max_delay.max(0) as u32);
    let nearby = entities().filter(|(identity, body)| {
        identity.kind == kind && body.bounds().overlaps(&spec.cap_box())
    });
    sheet.gauge("nearby", nearby.count() as u32, spec.max_nearby);
    let players = entities().filter(|pair| pair.0.class == Class::Player);
    let nearest =
        players.map(|(_, body)| (body.at - spec.at.centre()).length()).min_by(f64::total_cmp);
    let distance = nearest.map_or("none".into(), |distance| format!("{distance:.1} off"));
    sheet.field("player", format!("{distance}, range {}", spec.player_range));
    if !spawners.awake[index] {
        sheet.text("Asleep: no player is in range.", theme::BAD);
    }

    let attempts = &scene.replay.attempts;
    if !attempts.is_empty() {
        sheet.heading(&format!("Attempts in tick {}", state.tick + 1));
    }
    for attempt in &attempts[attempts.len().saturating_sub(MOST_ATTEMPTS)..] {
        let (words, colour) = attempt
            .failure
            .map_or(("spawned", theme::GOOD), |failure| (failure_in_words(failure), theme::BAD));
        sheet.hanging(ink(format!("{:<8} ", attempt.cell), theme::TEXT), words, colour);
    }

    sheet.heading("Rate of the map so far");
    let with_rate = |count: u64| {
        format!(
            "{count}, {} an hour",
            grouped(count as f64 * TICKS_PER_HOUR as f64 / state.tick.max(1) as f64)
        )
    };
    sheet.field("spawned", with_rate(state.spawned));
    if !state.fixtures.collectors.is_empty() {
        sheet.field("caught", with_rate(state.collected));
    }
    let (counts, period) =
        scene.history.spawns(state.tick, usize::from(sheet.width).saturating_sub(10));
    if let Some(&most) = counts.iter().max() {
        let bars: String =
            counts.iter().map(|&count| BARS[(7 * count).div_ceil(most.max(1)) as usize]).collect();
        sheet.hanging(
            ink(format!("{:<9}", format!("{} s", seconds(period))), theme::DIM),
            &bars,
            theme::GOOD,
        );
    }
}
