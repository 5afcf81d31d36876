//! Exact, fast simulation of Minecraft Java mob mechanics.
//!
//! Build or load a [`Map`], step through it as a [`Simulation`], and ask a [`Pathfinder`] where a
//! mob would go. Each has an example. Spawners, crowds and every other setting are stated in a
//! map file, whose keys the manual lists.
//!
//! ```
//! use mobstep_core::{Map, Pathfinder, Simulation};
//!
//! let mut map = Map::new("26.2")?;
//! map.fill([0, 0, 0], [8, 0, 4], "stone")?;
//! map.fill([4, 1, 0], [4, 2, 3], "stone")?;
//! let zombie = map.add_mob("zombie", [0.5, 1.0, 0.5])?;
//!
//! let (simulation, mut pathfinder) = (Simulation::new(&map)?, Pathfinder::new());
//! let path = pathfinder.find(&simulation, zombie, [8, 1, 0])?;
//! assert!(path.reached());
//! assert!(path.nodes().any(|node| node == [4, 1, 4]));
//! # Ok::<(), mobstep_core::Error>(())
//! ```

// Some of the crate serves only the commands, the stepping UI or the tests.
#![cfg_attr(not(feature = "testing"), allow(dead_code, unused_imports))]
// This keeps the list in `internals` complete.
#![cfg_attr(all(feature = "internals", not(feature = "testing")), warn(unnameable_types))]

mod ai;
#[warn(missing_docs, missing_debug_implementations, clippy::missing_errors_doc)]
mod api;
mod collide;
#[cfg(feature = "commands")]
#[cfg_attr(not(feature = "internals"), warn(missing_docs, missing_debug_implementations))]
pub mod command;
mod crowd;
mod damage;
mod entity;
mod explain;
mod flow;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod interrupt;
mod limits;
#[cfg(feature = "parsers")]
mod map;
mod math;
mod navigation;
mod path;
mod physics;
mod rules;
#[cfg(feature = "internals")]
mod scene;
mod sim;
mod spawn;
#[cfg(feature = "commands")]
mod text;
mod threads;
mod trace;
#[cfg(feature = "commands")]
mod village;
#[cfg(feature = "commands")]
mod workload;
mod world;

pub use api::*;

/// Whole modules, for this repository's tests, benchmarks and generator.
///
/// Not part of the public interface: anything here may change in any release.
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing {
    macro_rules! expose {
        ($($module:ident),*) => {
            $(pub mod $module { pub use crate::$module::*; })*
        };
    }
    expose!(
        interrupt, limits, math, rules, trace, world, flow, collide, path, entity, spawn, sim,
        explain, crowd, map, village, workload
    );
}
