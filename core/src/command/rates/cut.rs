//! Keeping a spawner's rate from depending on where a box cuts its world.

use crate::math::BlockBox;
use crate::sim::Scenario;
use crate::world::check_position;
use anyhow::Result;

use crate::command::input::{MapFlags, Opened, box_around};
use crate::command::progress::Progress;
use crate::command::{MapInput, Output};

/// Opens a map. A world's box is widened to hold all that bears on each spawner in it.
pub fn open_whole(map: &MapInput, output: &mut Output) -> Result<Opened> {
    let (source, options) = (map.input, map.flags.load_options());
    let mut opened = Opened::of(source, &map.flags, &output.progress("Reading", None))?;
    if let Some(asked) = options.region.filter(|_| source.bytes.is_empty()) {
        let spawners = opened.scenario.spawners.iter().map(|(spec, _)| spec.at - options.offset);
        let wider =
            spawners.map(|at| box_around(at, options.offset.y)).fold(asked, BlockBox::union);
        if wider != asked {
            opened = Opened::of(
                source,
                &MapFlags { region: Some(wider), around: None, ..map.flags.clone() },
                &Progress::default(),
            )?;
            opened.scenario.spawners.retain(|(spec, _)| asked.contains(spec.at - options.offset));
            opened.warnings.push(format!(
                "the box is widened to {wider}, so that it cuts no spawner's surroundings"
            ));
        }
    }
    opened.warnings.extend(leave_out_the_cut(&mut opened.scenario));
    output.warn(&opened.warnings);
    Ok(opened)
}

/// A map file's box cannot be widened.
pub fn leave_out_the_cut(scenario: &mut Scenario) -> Vec<String> {
    let Some(bounds) = scenario.world.bounds().filter(|_| scenario.is_cut_out) else {
        return Vec::new();
    };
    let is_cut = |room: BlockBox| {
        [room.min, room.max]
            .iter()
            .any(|corner| check_position(*corner).is_ok() && !bounds.contains(*corner))
    };
    let cut = scenario.spawners.extract_if(.., |(spec, _)| is_cut(spec.volume().grown(1)));
    cut.map(|(spec, _)| {
        format!("the spawner at {} is left out, since the box cuts its spawn volume", spec.at)
    })
    .collect()
}
