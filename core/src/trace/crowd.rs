//! Events of route planning and avoidance in a crowd. Cells and points are (x, z) in the world.

use crate::math::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrowdEvent {
    Planning {
        from: [i32; 2],
        to: [i32; 2],
    },
    Expanded {
        at: [i32; 2],
        g: f32,
        f: f32,
    },
    /// A jump ran from one cell to another, where it found a jump point or had to stop. Of the
    /// straight jumps that set out from a diagonal, only those that find one are told.
    Scanned {
        from: [i32; 2],
        to: [i32; 2],
        found: bool,
    },
    /// A wall alongside has ended, so that this cell can only be reached by turning here.
    Forced {
        at: [i32; 2],
    },
    Queued {
        at: [i32; 2],
    },
    Routed {
        length: Option<f32>,
        expanded: u32,
    },
    /// A neighbour, and the velocities that it allows: those to the left of `direction` at `point`.
    Avoiding {
        unit: u32,
        point: Vec2,
        direction: Vec2,
    },
    Chose {
        preferred: Vec2,
        chosen: Vec2,
    },
}
