//! Crowds of disc-shaped units: jump point search for routes, reciprocal avoidance for spacing.

mod spec;

pub use spec::{Avoid, CrowdSpec, MAX_NEIGHBORS, OutOfRange, Planner};
