//! Sharing out work. Without the `threads` feature, all of it is done on the caller's thread.

#[cfg(feature = "threads")]
mod shared {
    use rayon::prelude::*;

    pub fn count() -> usize {
        rayon::current_num_threads()
    }

    /// The results are in the order of the items. Each run of items has scratch space of its own.
    pub fn map_with_scratch<T: Send, S: Default, R: Send>(
        items: Vec<T>,
        work: impl Fn(&mut S, T) -> R + Sync,
    ) -> Vec<R> {
        items.into_par_iter().map_init(S::default, &work).collect()
    }
}

#[cfg(not(feature = "threads"))]
mod shared {
    pub fn count() -> usize {
        1
    }

    pub fn map_with_scratch<T, S: Default, R>(
        items: Vec<T>,
        work: impl Fn(&mut S, T) -> R,
    ) -> Vec<R> {
        let mut scratch = S::default();
        items.into_iter().map(|item| work(&mut scratch, item)).collect()
    }
}

pub use shared::{count, map_with_scratch};

pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    map_with_scratch(Vec::from_iter(items), |(), item| work(item))
}
