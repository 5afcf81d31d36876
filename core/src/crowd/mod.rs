//! Crowds of disc-shaped units: jump point search for routes, reciprocal avoidance for spacing.
