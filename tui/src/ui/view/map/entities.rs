//! Entities and units, as boxes of their true size.

use mobstep_core::internals::entity::EntityType;
use mobstep_core::internals::math::Aabb;
use ratatui::style::Color;

use super::Painter;
use crate::ui::scene::{Scene, Selection};
use crate::ui::view::theme;
use mobstep_core::internals::text::initial;

/// Not the full block, so that an entity is told from a wall without colour.
const BODY: char = '▓';
const UNIT_HEIGHT: f32 = 1.8;

pub fn draw(scene: &Scene, painter: &mut Painter) {
    let (state, scenario) = (scene.state(), scene.scenario());
    for solid in &scenario.solids {
        draw_box(&solid.bounds(), solid.kind.name(), theme::DIM, painter);
    }
    for cart in &state.constants.carts {
        draw_box(cart, "minecart", theme::DIM, painter);
    }
    draw_units(scene, painter);
    if painter.viewport.sees_all {
        state
            .spawners
            .specs
            .iter()
            .for_each(|(spec, _)| painter.mark(spec.at, '$', theme::GHOST, "spawner"));
    }
    let entities =
        state.entities.identities.iter().zip(&state.entities.bodies).map(|(identity, body)| {
            let colour = match identity.entity_type {
                EntityType::Mob => theme::MOB,
                EntityType::Player => theme::COOL,
                EntityType::Tnt { .. } => theme::BAD,
            };
            (Selection::Entity(identity.id), body.bounds(), identity.kind, colour)
        });
    let sweeps =
        scenario.sweeps.iter().enumerate().map(|(index, spec)| {
            (Selection::Sweep(index), spec.sweep.body(), "sweep", theme::GHOST)
        });
    let mut selected = None;
    for (selection, bounds, kind, colour) in sweeps.chain(entities) {
        if Some(selection) == scene.selection {
            selected = Some((bounds, kind));
        } else {
            draw_box(&bounds, kind, colour, painter);
        }
    }
    if let Some(Selection::Sweep(index)) = scene.selection {
        scenario.sweeps[index]
            .boxes
            .iter()
            .for_each(|solid| draw_box(solid, "box", theme::DIM, painter));
    }
    if let Some((bounds, kind)) = selected {
        // Inside a move, it is where the last axis has left it.
        let bounds = scene.replay.last_clip().map_or(bounds, |clip| clip.body_after());
        draw_box(&bounds, kind, theme::ACCENT, painter);
    }
}

fn draw_box(bounds: &Aabb, kind: &str, colour: Color, painter: &mut Painter) {
    let middle = (bounds.min + bounds.max) * 0.5;
    if painter.viewport.sees_all {
        let is_seen = painter.label(middle, initial(kind), colour);
        painter.explain(is_seen, initial(kind), colour, kind);
    } else if painter.viewport.cuts(bounds) {
        let is_seen = painter.fill(bounds, colour, BODY);
        painter.label(middle, initial(kind), colour);
        painter.explain(is_seen, initial(kind), colour, kind);
    } else {
        painter.mark(middle.with_y(bounds.min.y).cell(), initial(kind), colour, kind);
    }
}

fn draw_units(scene: &Scene, painter: &mut Painter) {
    let neighbours = scene.avoidance().planes;
    for unit in scene.state().crowds.units() {
        let bounds = Aabb::standing(unit.at, 2.0 * unit.spec.radius, UNIT_HEIGHT);
        let (colour, meaning) = match unit {
            _ if neighbours.iter().any(|neighbour| neighbour.0 == unit.id) => {
                (theme::GHOST, "neighbour")
            }
            _ if unit.stalled => (theme::BAD, "stalled"),
            _ if unit.arrived => (theme::GOOD, "arrived"),
            _ => (theme::MOB, "unit"),
        };
        if !painter.viewport.cuts(&bounds) {
            continue;
        }
        let letter = if colour == theme::MOB {
            initial("unit")
        } else {
            initial(meaning).to_ascii_lowercase()
        };
        if painter.viewport.scale < 1.0 {
            let is_seen = painter.fill(&bounds, colour, BODY);
            painter.explain(is_seen, BODY, colour, meaning);
            continue;
        }
        // At the usual scale a unit is about one character, and boxes would run together.
        if painter.viewport.scale > 1.0 {
            painter.fill(&bounds, colour, BODY);
        }
        let is_seen = painter.label(unit.at.raised(1.0), letter, colour);
        painter.explain(is_seen, letter, colour, meaning);
    }
    if let Some(unit) = scene.unit() {
        let is_seen = painter.label(unit.at.raised(1.0), 'U', theme::ACCENT);
        painter.explain(is_seen, 'U', theme::ACCENT, "selected");
    }
}
