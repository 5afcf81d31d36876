//! Events of route planning and avoidance in a crowd.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CrowdEvent {}
