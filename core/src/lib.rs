//! Exact, fast simulation of Minecraft Java mob mechanics.

// Much of the crate serves the `mobstep` binary, which reaches it through `internals`.
#![cfg_attr(not(feature = "internals"), allow(dead_code, unused_imports))]

mod collide;
mod crowd;
mod entity;
mod explain;
mod map;
mod math;
mod motion;
mod path;
mod rules;
mod sim;
mod spawn;
mod trace;
#[cfg(feature = "internals")]
mod workload;
mod world;

/// The modules that the `mobstep` binary and the benchmarks are built from.
///
/// Not part of the public interface: anything here may change in any release.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => {
            $(pub mod $module { pub use crate::$module::*; })*
        };
    }
    expose!(
        math, rules, trace, world, collide, path, entity, motion, spawn, sim, explain, crowd, map,
        workload
    );
}
