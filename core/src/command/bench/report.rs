//! The figures of `bench`, with the machine that gave them.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::time::Duration;

use crate::math::uses_avx2;
use crate::sim::State;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::measure::{self, Caches, Figure};
use crate::text::{counted, grouped};

pub struct Report {
    pub processor: String,
    threads: usize,
    avx2: bool,
    /// Each with its JSON key, and the words that follow it in the table.
    figures: Vec<(&'static str, String, Figure)>,
}

impl Default for Report {
    fn default() -> Self {
        Report {
            processor: String::new(),
            threads: rayon::current_num_threads(),
            avx2: uses_avx2(),
            figures: Vec::new(),
        }
    }
}

impl Report {
    pub fn is_empty(&self) -> bool {
        self.figures.is_empty()
    }

    pub fn add(&mut self, key: &'static str, words: &str, figure: Figure) {
        self.figures.push((key, words.to_owned(), figure));
    }

    fn add_rates(
        &mut self,
        [nodes_key, searches_key]: [&'static str; 2],
        state: &State,
        caches: Caches,
        time: Duration,
    ) -> Option<f64> {
        let (searches, nodes_per_search) = measure::searches(state, caches, time)?;
        let when = match caches {
            Caches::Warm => "warm",
            Caches::Cold => "cold",
            Caches::Churning => "each after an edit",
        };
        self.add(
            nodes_key,
            &format!("path nodes a second, {when}"),
            searches.times(nodes_per_search),
        );
        self.add(searches_key, &format!("path searches a second, {when}"), searches);
        Some(nodes_per_search)
    }

    pub fn add_searches(&mut self, state: &State, caches: Caches, time: Duration) {
        if let Some(nodes) = self.add_rates(["nodes_per_s", "searches_per_s"], state, caches, time)
        {
            self.add("nodes_per_search", "nodes a search", Figure::exact(nodes));
        }
    }

    pub fn add_warm_and_cold_searches(&mut self, state: &State, time: Duration) {
        let first = self.figures.len();
        self.add_searches(state, Caches::Warm, time);
        self.add_rates(["cold_nodes_per_s", "cold_searches_per_s"], state, Caches::Cold, time);
        // Each cold figure stands under its warm one.
        self.figures[first..]
            .sort_by_key(|figure| (figure.0 == "nodes_per_search", figure.0.contains("searches")));
    }
}

impl Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.figures
            .iter()
            .try_for_each(|(key, _, figure)| map.serialize_entry(key, &figure.median))?;
        map.serialize_entry(
            "spread",
            &BTreeMap::from_iter(self.figures.iter().map(|(key, _, figure)| (key, figure.spread))),
        )?;
        map.serialize_entry("processor", &self.processor)?;
        map.serialize_entry("threads", &self.threads)?;
        map.serialize_entry("avx2", &self.avx2)?;
        map.end()
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = if self.avx2 { "with" } else { "without" };
        writeln!(f, "{}, {with} AVX2, on {}:", self.processor, counted(self.threads, "thread"))?;
        writeln!(f, "{:>14}  spread", "median")?;
        for &(_, ref words, Figure { median, spread: [low, high] }) in &self.figures {
            let figure = if median < 100.0 { format!("{median:.2}") } else { grouped(median) };
            let [below, above] = [median - low, high - median].map(|off| 100.0 * off / median);
            let spread =
                if high > low { format!("-{below:.0}% +{above:.0}%") } else { String::new() };
            writeln!(f, "{figure:>14}  {spread:<10}  {words}")?;
        }
        Ok(())
    }
}
