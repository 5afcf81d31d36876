//! Screen snapshots.
