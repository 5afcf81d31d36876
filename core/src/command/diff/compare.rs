//! Walking two sides in step until they part.

use crate::math::{Axis, Vec3};
use crate::trace::EntityId;
use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::side::{Frames, Search, Seen, Side};
use crate::command::path::Pop;

#[derive(Serialize)]
pub struct Difference {
    /// `expansion`, `node` or `tick`.
    pub what: &'static str,
    /// Counted from 1.
    pub index: u64,
    pub entity: Option<EntityId>,
    /// Null where a side has nothing.
    pub a: Value,
    pub b: Value,
}

/// How much was found to be the same.
#[derive(Default, Serialize)]
pub struct Compared {
    pub expansions: usize,
    pub ticks: u64,
}

/// The first place at which two lists differ, with what each has there.
fn first_unlike<'a, T>(
    a: &'a [T],
    b: &'a [T],
    alike: impl Fn(&T, &T) -> bool,
) -> Option<(u64, [Option<&'a T>; 2])> {
    let same = a.iter().zip(b).take_while(|(a, b)| alike(a, b)).count();
    (same < a.len().max(b.len())).then(|| (same as u64 + 1, [a.get(same), b.get(same)]))
}

fn compare_searches(a: Option<&Search>, b: Option<&Search>, tolerance: f64) -> Option<Difference> {
    let absent = Search { entity: None, pops: Some(Vec::new()), nodes: Some(Vec::new()) };
    let (a, b) = (a.unwrap_or(&absent), b.unwrap_or(&absent));
    let entity = a.entity.or(b.entity);
    // Costs are single precision, so the tolerance grows with them.
    let is_close =
        |a: f32, b: f32| f64::from((a - b).abs()) <= tolerance * f64::from(a.abs().max(10.0));
    let alike = |a: &Pop, b: &Pop| {
        (a.0, a.1, a.2) == (b.0, b.1, b.2) && is_close(a.3, b.3) && is_close(a.4, b.4)
    };
    let in_pops = a.pops.as_ref().zip(b.pops.as_ref()).and_then(|(a, b)| first_unlike(a, b, alike));
    if let Some((index, pops)) = in_pops {
        let short = |cost: f32| cost.to_string().parse::<f64>().ok();
        let [a, b] =
            pops.map(|pop| {
                json!(pop.map(
                    |&(x, y, z, g, f)| json!({ "at": [x, y, z], "g": short(g), "f": short(f) })
                ))
            });
        return Some(Difference { what: "expansion", index, entity, a, b });
    }
    let (index, nodes) = first_unlike(a.nodes.as_ref()?, b.nodes.as_ref()?, PartialEq::eq)?;
    let [a, b] = nodes.map(|node| json!(node.map(|at| json!({ "at": at }))));
    Some(Difference { what: "node", index, entity, a, b })
}

/// Ids and kinds are left out: two kinds may be what is being compared.
fn entities_alike(a: &Seen, b: &Seen, tolerance: f64) -> bool {
    let is_close =
        |(a, b): (Vec3, Vec3)| Axis::ALL.iter().all(|&axis| (a[axis] - b[axis]).abs() <= tolerance);
    let healths =
        a.health.zip(b.health).filter(|_| a.kind == b.kind || a.kind.is_none() || b.kind.is_none());
    a.at.zip(b.at).is_none_or(is_close)
        && a.motion.zip(b.motion).is_none_or(is_close)
        && a.on_ground.zip(b.on_ground).is_none_or(|(a, b)| a == b)
        && healths.is_none_or(|(a, b)| f64::from((a - b).abs()) <= tolerance)
}

/// A tick that only one side has is passed over, but a side that ends early differs.
fn compare_ticks(
    [a, b]: [Frames; 2],
    last: u64,
    tolerance: f64,
    compared: &mut Compared,
) -> Option<Difference> {
    let [mut a, mut b] =
        [a, b].map(|frames| frames.take_while(move |frame| frame.0 <= last).peekable());
    loop {
        let tick = a.peek().map(|frame| frame.0).max(b.peek().map(|frame| frame.0))?;
        let [a, b] = [&mut a, &mut b].map(|frames| {
            frames.find(|frame| frame.0 >= tick).map(|frame| frame.1).unwrap_or_default()
        });
        if let Some((_, seen)) = first_unlike(&a, &b, |a, b| entities_alike(a, b, tolerance)) {
            let entity = seen.into_iter().flatten().find_map(|seen| seen.id);
            let [a, b] = seen.map(|seen| json!(seen));
            return Some(Difference { what: "tick", index: tick, entity, a, b });
        }
        compared.ticks += 1;
    }
}

pub fn first_difference(
    [a, b]: [Side; 2],
    ticks: u64,
    tolerance: f64,
) -> Result<(Option<Difference>, Compared)> {
    let ((searches_a, frames_a), (searches_b, frames_b)) = (a.unfold()?, b.unfold()?);
    let (searches, frames) = (searches_a.zip(searches_b), frames_a.zip(frames_b));
    ensure!(
        searches.is_some() || frames.is_some(),
        "one side has only searches and the other only ticks"
    );
    let ((a, b), mut compared) = (searches.unwrap_or_default(), Compared::default());
    for index in 0..a.len().max(b.len()) {
        if let Some(difference) = compare_searches(a.get(index), b.get(index), tolerance) {
            return Ok((Some(difference), compared));
        }
        compared.expansions +=
            a.get(index).and_then(|search| search.pops.as_ref()).map_or(0, Vec::len);
    }
    let first = frames.and_then(|(a, b)| compare_ticks([a, b], ticks, tolerance, &mut compared));
    Ok((first, compared))
}
