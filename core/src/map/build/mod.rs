//! Readers for builds that the game and its tools save.
