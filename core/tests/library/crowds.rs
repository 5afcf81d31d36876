//! Routes and crowds on a plain grid.

use mobstep_core::*;

use crate::kind_of;

/// Two rooms, and a doorway at z = 4.
fn rooms() -> Grid {
    Grid::new(21, 9, |[x, z]| x != 10 || z == 4).unwrap()
}

#[test]
fn a_route_follows_changes_to_the_grid() {
    let (mut grid, mut planner) = (rooms(), GridPlanner::without_diagonals());
    assert_eq!(planner.route(&grid, [0, 0], [20, 0]).unwrap().length, 28.0);
    grid.set([10, 4], false).unwrap();
    assert_eq!(planner.route(&grid, [0, 0], [20, 0]), None);
    assert_eq!(planner.route(&grid, [i32::MIN, 0], [i32::MAX, 0]), None);
    assert_eq!(kind_of(grid.set([21, 0], true)), ErrorKind::OutOfRange);
    assert_eq!(kind_of(Grid::new(0, 5, |_| true)), ErrorKind::OutOfRange);
}

#[test]
fn units_come_and_go_and_keep_their_own_goals() {
    let mut crowd = Crowd::new(rooms());
    crowd.step();
    for z in 0..8 {
        assert_eq!(crowd.add([1.5, z as f32 + 0.5], [19, z], 0.3, 4.0), Ok(z as u32));
    }
    (0..20).for_each(|_| crowd.step());
    crowd.remove(2).unwrap();
    crowd.set_goal(5, [0, 8]).unwrap();
    (0..400).for_each(|_| crowd.step());
    let places =
        Vec::from_iter(crowd.units().map(|unit| (unit.id, unit.arrived, unit.at[0] > 17.0)));
    assert_eq!(places, [0, 1, 3, 4, 5, 6, 7].map(|id| (id, true, id != 5)));
    assert_eq!(kind_of(crowd.remove(2)), ErrorKind::NoSuchEntity);
    assert_eq!(kind_of(crowd.add([10.5, 0.5], [0, 0], 0.3, 4.0)), ErrorKind::InvalidInput);
    assert_eq!(kind_of(crowd.add([f32::NAN, 0.5], [0, 0], 0.3, 4.0)), ErrorKind::OutOfRange);
}
