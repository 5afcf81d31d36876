//! Entities and units, as boxes of their true size.

use super::Canvas;
use crate::entity::EntityType;
use crate::math::Aabb;
use crate::scene::{Scene, Selection, Tone};
use crate::text::appearance::initial;

const UNIT_HEIGHT: f32 = 1.8;

pub fn draw(scene: &Scene, canvas: &mut dyn Canvas) {
    let (state, scenario) = (scene.state(), scene.scenario());
    for solid in &scenario.solids {
        draw_box(&solid.bounds(), solid.kind.name(), Tone::Dim, canvas);
    }
    for cart in &state.constants.carts {
        draw_box(cart, "minecart", Tone::Dim, canvas);
    }
    draw_units(scene, canvas);
    if canvas.sees_all() {
        state
            .spawners
            .specs
            .iter()
            .for_each(|(spec, _)| canvas.mark(spec.at, '$', Tone::Secondary, "spawner"));
    }
    let entities =
        state.entities.identities.iter().zip(&state.entities.bodies).map(|(identity, body)| {
            let tone = match identity.entity_type {
                EntityType::Mob => Tone::Mob,
                EntityType::Player => Tone::Neutral,
                EntityType::Tnt { .. } => Tone::Bad,
            };
            (Selection::Entity(identity.id), body.bounds(), identity.kind, tone)
        });
    let sweeps = scenario.sweeps.iter().enumerate().map(|(index, spec)| {
        (Selection::Sweep(index), spec.sweep.body(), "sweep", Tone::Secondary)
    });
    let mut selected = None;
    for (selection, bounds, kind, tone) in sweeps.chain(entities) {
        if Some(selection) == scene.selection {
            selected = Some((bounds, kind));
        } else {
            draw_box(&bounds, kind, tone, canvas);
        }
    }
    if let Some(Selection::Sweep(index)) = scene.selection {
        scenario.sweeps[index]
            .boxes
            .iter()
            .for_each(|solid| draw_box(solid, "box", Tone::Dim, canvas));
    }
    if let Some((bounds, kind)) = selected {
        // Inside a move, it is where the last axis has left it.
        let bounds = scene.replay.last_clip().map_or(bounds, |clip| clip.body_after());
        draw_box(&bounds, kind, Tone::Notable, canvas);
    }
}

fn draw_box(bounds: &Aabb, kind: &str, tone: Tone, canvas: &mut dyn Canvas) {
    canvas.entity(bounds, initial(kind), tone, kind);
}

fn draw_units(scene: &Scene, canvas: &mut dyn Canvas) {
    let neighbours = scene.avoidance().planes;
    for unit in scene.state().crowds.units() {
        let bounds = Aabb::standing(unit.at, 2.0 * unit.spec.radius, UNIT_HEIGHT);
        let (tone, meaning) = match unit {
            _ if neighbours.iter().any(|neighbour| neighbour.0 == unit.id) => {
                (Tone::Secondary, "neighbour")
            }
            _ if unit.stalled => (Tone::Bad, "stalled"),
            _ if unit.arrived => (Tone::Good, "arrived"),
            _ => (Tone::Mob, "unit"),
        };
        let letter =
            if tone == Tone::Mob { initial("unit") } else { initial(meaning).to_ascii_lowercase() };
        canvas.unit(&bounds, letter, tone, meaning);
    }
    if let Some(unit) = scene.unit() {
        canvas.label(unit.at.raised(1.0), 'U', Tone::Notable, "selected");
    }
}
