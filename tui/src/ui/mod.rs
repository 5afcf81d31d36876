//! The terminal UI.
//!
//! `scene` is one open map, and all that can be done to it. `app` turns keys into that, and does
//! no I/O. `view` draws an `app`. `host` owns the terminal, the clock and the files.

mod app;
mod host;
mod layout;
mod lens;
mod scene;
#[cfg(test)]
mod tests;
mod view;

pub use host::run;
