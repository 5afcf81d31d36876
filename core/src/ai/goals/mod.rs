//! A file for each goal. `core/data/goals.txt` says which kinds have it, and with what parameters.

mod approach;
mod avoid;
mod beach;
mod bob;
mod bow;
mod break_door;
mod face;
mod float;
mod follow_parent;
mod fumble;
mod graze;
mod homesick;
mod hop;
mod hunt;
mod leap;
mod look;
mod melee;
mod offer;
mod panic;
mod retaliate;
mod seek_shade;
mod seek_water;
mod shun_sun;
mod stroll;
mod swell;
mod tend;
mod throw;
mod trample;
mod veer;
mod watch;

pub use hunt::is_huntable;
pub use stroll::TIRED;
pub use trample::open_egg;

use super::decider::Decider;
use crate::rules::GoalKind;
use crate::trace::Observer;

trait Goal {
    /// Asked on a decision tick, and only if the goal could have its flags.
    fn begins(mob: &mut Decider<impl Observer>) -> bool;

    fn start(_: &mut Decider<impl Observer>) {}

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        Self::begins(mob)
    }

    fn act(_: &mut Decider<impl Observer>) {}

    /// Unless a goal drops it here, the path stays.
    fn stop(_: &mut Decider<impl Observer>) {}
}

/// Declares a function for each method of [`Goal`], which calls that of the goal whose turn it is.
macro_rules! dispatch {
    ($goals:tt: $($method:ident -> $result:ty),*) => { $(dispatch!(@one $method $result, $goals);)* };
    (@one $method:ident $result:ty, [$($file:ident::$goal:ident),*]) => {
        #[inline]
        pub fn $method(mob: &mut Decider<impl Observer>) -> $result {
            match mob.goal.kind { $(GoalKind::$goal => $file::$goal::$method(mob),)* }
        }
    };
}

dispatch! {
    [
        approach::Approach, avoid::Avoid, beach::Beach, bob::Bob, bow::Bow,
        break_door::BreakDoor, face::Face, float::Float, follow_parent::FollowParent, fumble::Fumble,
        graze::Graze, homesick::Homesick, hop::Hop, hunt::Hunt, leap::Leap,
        look::Look, melee::Melee, offer::Offer, panic::Panic, retaliate::Retaliate,
        seek_shade::SeekShade, seek_water::SeekWater, shun_sun::ShunSun, stroll::Stroll, swell::Swell,
        tend::Tend, throw::Throw, trample::Trample, veer::Veer, watch::Watch
    ]: begins -> bool, start -> (), goes_on -> bool, act -> (), stop -> ()
}
