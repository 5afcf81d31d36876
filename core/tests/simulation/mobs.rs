//! The rules of harm and of goals that no recorded case reaches.

use mobstep_core::testing::sim::{Scratch, State};
use mobstep_core::testing::trace::{DamageSource, EventKind};

use crate::scenes::parse;

const FLOOR: &str = "{ y = 0, rows = \"#########\\n#########\\n#########\" }";

/// Each event of a run over a floor, with its tick, and the state at the end.
pub fn run(layers: &str, rest: &str, ticks: u64) -> (Vec<(u64, EventKind)>, State) {
    let mut scratch = Scratch::default();
    let mut state =
        State::new(&parse(&format!("layer = [{FLOOR}, {layers}]\n{rest}")), &mut scratch).unwrap();
    let mut events = Vec::new();
    for _ in 0..ticks {
        state.advance(&mut scratch);
        events.extend(scratch.events.iter().map(|event| (state.tick, event.what)));
    }
    (events, state)
}

/// The tick and the damage of each hit from one source.
fn hits(layers: &str, rest: &str, ticks: u64, source: DamageSource) -> Vec<(u64, f32)> {
    let hit = |(tick, what)| match what {
        EventKind::Hurt { by, damage, .. } if by == source => Some((tick, damage)),
        _ => None,
    };
    run(layers, rest, ticks).0.into_iter().filter_map(hit).collect()
}

const PIG: &str = "mob = [{ kind = 'pig', at = [0, 1, 0], instincts = false }]";

#[test]
fn a_hit_guards_a_mob_for_ten_ticks() {
    assert_eq!(hits("{ y = 1, rows = '!' }", PIG, 15, DamageSource::Lava), [(1, 4.0), (11, 4.0)]);
}

#[test]
fn a_mob_under_water_is_hurt_once_a_second_when_its_air_is_gone() {
    assert_eq!(
        hits("{ y = [1, 3], rows = '~' }", PIG, 350, DamageSource::Drowning),
        [(320, 2.0), (340, 2.0)]
    );
}

#[test]
fn a_mob_that_is_fully_frozen_is_hurt_every_two_seconds() {
    let pig = format!("legend = {{ s = 'powder_snow' }}\n{PIG}");
    assert_eq!(
        hits("{ y = 1, rows = 's' }", &pig, 210, DamageSource::Freezing),
        [(160, 1.0), (200, 1.0)]
    );
}

#[test]
fn cramming_begins_with_the_twenty_fifth_mob() {
    let crammed = |count: usize| {
        let pile = format!("mob = [{}]", "{ kind = 'pig', at = [4, 1, 1] },".repeat(count));
        hits("", &pile, 3, DamageSource::Cramming)
    };
    assert_eq!(crammed(24), []);
    assert_eq!(crammed(25).first().map(|hit| hit.1), Some(6.0));
}

#[test]
fn a_blast_four_blocks_off_in_the_open_takes_22() {
    let scene =
        "mob = [{ kind = 'iron_golem', at = [6, 1, 1] }]\ntnt = [{ at = [2, 1, 1], fuse = 1 }]";
    let [(1, damage)] = hits("", scene, 2, DamageSource::Blast)[..] else { panic!("no one hit") };
    assert!((damage - 22.0).abs() < 0.01, "{damage}");
}

#[test]
fn a_floating_mob_rises_to_the_surface() {
    let height = |instincts: bool| {
        let pig = format!("mob = [{{ kind = 'pig', at = [0, 1, 0], instincts = {instincts} }}]");
        run("{ y = [1, 5], rows = '~' }", &pig, 100).1.entities.bodies[0].at.y
    };
    assert!(height(true) > 5.0 && height(false) == 1.0);
}

#[test]
fn a_chaser_whose_plan_fails_waits_fifteen_ticks_longer() {
    // The zombie sets out, and is in the air by the time that its target has moved.
    let (_, mut state) = run(
        "",
        "mob = [{ kind = 'zombie', at = [0, 1, 1], chase = 'player' }]\nplayer = [{ at = [8, 1, 1] }]",
        8,
    );
    state.entities.bodies[1].at.z += 1.0;
    state.entities.bodies[0].at.y += 1.0;
    state.entities.bodies[0].on_ground = false;
    state.entities.ai[0].chase.countdown = 0;
    state.advance(&mut Scratch::default());
    assert!(
        (19..=25).contains(&state.entities.ai[0].chase.countdown),
        "{:?}",
        state.entities.ai[0].chase
    );
}

#[test]
fn a_door_is_held_open_for_a_villager_close_behind() {
    let times_opened = |second: &str| {
        let villagers = format!(
            "legend = {{ D = 'oak_door[facing=east]' }}\nmob = [{{ kind = 'villager', at = [2, 1, 1], goto = [8, 1, 1], speed = 0.5 }}, {second}]"
        );
        let (events, _) = run(
            "{ y = [1, 2], rows = \"....#\\n \\n....#\" }, { y = 1, rows = \"\\n....D\" }",
            &villagers,
            150,
        );
        [true, false].map(|opens| {
            events
                .iter()
                .filter(|event| matches!(event.1, EventKind::Door { open, .. } if open == opens))
                .count()
        })
    };
    assert_eq!(times_opened(""), [1, 1]);
    let [opened, _] =
        times_opened("{ kind = 'villager', at = [0, 1, 1], goto = [8, 1, 1], speed = 0.5 }");
    assert_eq!(opened, 1);
}
