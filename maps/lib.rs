//! The example maps built into mobstep.
