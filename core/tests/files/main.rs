//! Every input format: what it loads to, what is written back, and that no input causes a panic.

mod builds;
mod exports;
mod mutation;
mod old_releases;
mod samples;
mod text;
mod world_data;

use std::path::Path;

use mobstep_core::testing::map::{LoadOptions, MapError, load_bytes};
use mobstep_core::testing::sim::{MobSpec, Scenario};

fn load(bytes: impl AsRef<[u8]>) -> Result<Scenario, MapError> {
    Ok(load_bytes("test", bytes.as_ref(), Path::new(""), LoadOptions::default())?.scenario)
}

/// All that a scenario says, in a form that can be compared.
fn content(scenario: &Scenario) -> String {
    let Scenario {
        title,
        about,
        seed,
        ai,
        natural,
        structures,
        world,
        mobs,
        sweeps,
        tnt,
        solids,
        players,
        spawners,
        collectors,
        crowds,
        edits,
        is_cut_out,
        // A map file holds what was read from a build, and not what was passed over.
        import: _,
    } = scenario;
    let mut cells: Vec<_> =
        world.cells().map(|(cell, state)| (cell, world.text(state).to_string())).collect();
    cells.sort();
    let head = (
        title,
        about,
        seed,
        (ai, natural, structures),
        is_cut_out,
        world.rules().name,
        world.setting,
        world.bounds(),
        &world.ungenerated,
        cells,
    );
    // State numbers differ between worlds that met their unknown blocks in another order.
    let edits =
        Vec::from_iter(edits.iter().map(|edit| (edit.tick, edit.at, world.text(edit.block))));
    let mobs = Vec::from_iter(mobs.iter().map(|mob| MobSpec { saved_as: None, ..mob.clone() }));
    format!(
        "{head:?} {:?}",
        (mobs, sweeps, tnt, solids, players, spawners, collectors, crowds, edits)
    )
}
