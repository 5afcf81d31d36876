//! Whether a mob really gets out of a box.
//!
//! The mob is walked along each way out that its search accepts. A move that its body fails is struck
//! off, and the next way is tried. Then it tries what no search plans: climbing, and being carried by water.
//! Wherever that leaves it is a new start.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::lone_mob::LoneMob;
use super::reach::{Reach, reach_by};
use super::walk::{Walk, Walker};
use crate::entity::{Destination, MoveOrder, Speed};
use crate::explain::words::{block_words, breaks_doors, declined};
use crate::math::{BlockBox, BlockPos, Face};
use crate::path::{Path, PathNode, PathTypeReader, Profile};
use crate::rules::{BlockFlags, Fluid, MobFlags, Navigation};
use crate::sim::{Scratch, State};
use crate::trace::{Ending, EntityId, NoPath};

/// After this many walks the question is left open.
const MAX_WALKS: usize = 2000;
/// How long a mob is given to climb or to drift, and how long it may make no headway at that.
const UNPLANNED_TICKS: u64 = 1200;
const STILL_TICKS: u64 = 30;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct PenVerdict {
    pub entity: EntityId,
    pub kind: &'static str,
    /// False too if the question is left open, which `text` then says.
    pub holds: bool,
    /// The cells of a walk that gets out.
    pub way_out: Option<Vec<BlockPos>>,
    /// The ways that its search accepts and its body cannot pass: where each fails.
    pub false_ways: Vec<Walk>,
    pub text: String,
}

/// A place that the mob has got to, and how.
#[derive(Clone)]
struct Stage {
    lone: LoneMob,
    trail: Vec<BlockPos>,
    means: Vec<String>,
}

struct Escape<'a> {
    pen: BlockBox,
    scratch: &'a mut Scratch,
    failed_moves: FxHashSet<[BlockPos; 2]>,
    known: FxHashSet<BlockPos>,
    false_ways: Vec<Walk>,
    waiting: VecDeque<Stage>,
    walks: usize,
}

/// `None` if the row is not a mob's.
pub fn check_pen(
    state: &State,
    row: usize,
    pen: BlockBox,
    scratch: &mut Scratch,
) -> Option<PenVerdict> {
    let (identity, attributes) = (state.entities.identities[row], state.entities.attributes[row]?);
    let order =
        MoveOrder { destination: Destination::Cells([].into()), reach: 0, speed: Speed::Idle };
    let mut first =
        Stage { lone: LoneMob::new(state, row, order)?, trail: Vec::new(), means: Vec::new() };
    let (walker, start) = (first.lone.walker_row()?, state.entities.bodies[row].at.cell());
    first.lone.state.entities.ai[walker].unplanned = false;
    let verdict = |holds, way_out, false_ways, text| {
        Some(PenVerdict {
            entity: identity.id,
            kind: identity.kind,
            holds,
            way_out,
            false_ways,
            text,
        })
    };
    if !pen.contains(start) {
        return verdict(false, Some(vec![start]), Vec::new(), "It starts outside.".into());
    } else if attributes.no_ai || identity.vehicle.is_some() {
        return verdict(
            true,
            None,
            Vec::new(),
            "It has no AI, or sits in a vehicle, and so stays.".into(),
        );
    } else if attributes.navigation == Navigation::None {
        return verdict(
            false,
            None,
            Vec::new(),
            format!("Left open. {}", declined(NoPath::NoPathfinding, attributes.kind)),
        );
    }
    let (failed_moves, known, false_ways, waiting) = Default::default();
    let mut escape = Escape { pen, scratch, failed_moves, known, false_ways, waiting, walks: 0 };
    match escape.run(first.clone()).map_err(|out| *out) {
        Err(Stage { trail, means, .. }) => {
            let how = if means.is_empty() { "walking".into() } else { means.join(", then ") };
            verdict(false, Some(trail), escape.false_ways, format!("It gets out by {how}."))
        }
        Ok(()) if escape.walks >= MAX_WALKS => verdict(
            false,
            None,
            escape.false_ways,
            format!("Left open: {MAX_WALKS} walks failed to get out, and there are more to try."),
        ),
        Ok(()) => {
            let door = breaks_doors(&state.world, attributes.kind)
                .then(|| escape.door_on_the_way(first.lone))
                .flatten();
            let door = door.map(|at| {
                format!(
                    " On hard, though, some spawn able to break the {} at {at}.",
                    block_words(&state.world, at)
                )
            });
            verdict(
                true,
                None,
                escape.false_ways,
                format!("It stays in.{}", door.unwrap_or_default()),
            )
        }
    }
}

/// `Err` is a mob that has got out.
type Held<T> = Result<T, Box<Stage>>;

impl Escape<'_> {
    fn run(&mut self, mut first: Stage) -> Held<()> {
        self.go_unplanned(&mut first, None)?;
        self.waiting.push_back(first);
        while let Some(stage) = self.waiting.pop_front()
            && self.walks < MAX_WALKS
        {
            let Some(reach) = self.walk_each_way_out(&stage)? else { continue };
            self.known.extend(&reach.blocks);
            for &cell in &reach.blocks {
                for (face, means) in unplanned_moves(&stage.lone, cell) {
                    if self.walks < MAX_WALKS
                        && let (mut there, None) = self.follow(&stage, &reach.way_to(cell))?
                    {
                        there.means.push(means);
                        self.go_unplanned(&mut there, face)?;
                        self.start_anew(there);
                    }
                }
            }
        }
        Ok(())
    }

    /// Where the mob can get to in the box, and one step beyond, without the moves that have failed.
    fn reach(&mut self, lone: &LoneMob) -> Option<Reach> {
        let (world, mob) = (
            &lone.state.world,
            lone.state.entities.search_mob(lone.walker_row()?, &lone.state.world)?,
        );
        // A wide mob's node is the corner of its footprint, so its feet are out only one node later.
        let area = self.pen.grown(mob.attributes.dimensions.width as i32);
        let is_allowed = |from, to| area.contains(from) && !self.failed_moves.contains(&[from, to]);
        reach_by(world, &mob, Some(area), &mut self.scratch.tick.pathfinder, is_allowed).ok()
    }

    fn walk_each_way_out(&mut self, stage: &Stage) -> Held<Option<Reach>> {
        while self.walks < MAX_WALKS
            && let Some(reach) = self.reach(&stage.lone)
        {
            let Some(&outside) = reach.blocks[1..].iter().find(|&&cell| !self.pen.contains(cell))
            else {
                return Ok(Some(reach));
            };
            let beyond = reach.blocks.iter().find(|cell| {
                reach.entered_from.get(cell) == Some(&outside)
                    && !self.pen.grown(1).contains(**cell)
            });
            let way = reach.way_to(beyond.copied().unwrap_or(outside));
            let (end, failure) = self.follow(stage, &way)?;
            let last_move = failure.as_ref().and_then(|walk| walk.last_move);
            self.failed_moves.insert(last_move.unwrap_or([way[way.len() - 2], way[way.len() - 1]]));
            self.false_ways.extend(failure.filter(|walk| {
                self.false_ways.iter().all(|known| known.block_at != walk.block_at)
            }));
            if !reach.contains(position(&end)) {
                self.start_anew(end);
            }
        }
        Ok(None)
    }

    fn start_anew(&mut self, stage: Stage) {
        let is_alive = stage
            .lone
            .walker_row()
            .is_some_and(|row| stage.lone.state.entities.vitals[row].is_alive());
        if is_alive && self.known.insert(position(&stage)) {
            self.waiting.push_back(stage);
        }
    }

    /// A jump on the spot is no escape.
    fn is_out(&self, lone: &LoneMob) -> bool {
        lone.walker_row().is_some_and(|row| {
            let (body, mob) = (
                &lone.state.entities.bodies[row],
                lone.state.entities.search_mob(row, &lone.state.world),
            );
            let (cell, can_stay) =
                (body.at.cell(), mob.is_some_and(|mob| mob.may_update().is_ok()));
            !self.pen.contains(if can_stay {
                cell
            } else {
                cell.with_y(cell.y.min(self.pen.max.y))
            })
        })
    }

    /// Walks a chain of nodes as if a search had found it. Says where the mob ends, and why if it fails.
    fn follow(&mut self, stage: &Stage, way: &[BlockPos]) -> Held<(Stage, Option<Walk>)> {
        self.walks += 1;
        let mut walker = Walker::new(set_out(stage.lone.clone(), way));
        let (walk, is_out) = loop {
            match (walker.step(self.scratch), self.is_out(&walker.lone)) {
                (None, false) => {}
                outcome => break outcome,
            }
        };
        let mut end = Stage { lone: walker.lone, ..stage.clone() };
        let passed =
            end.lone.walker_row().map_or(0, |row| end.lone.state.entities.navigators[row].next);
        way.iter().take(passed.max(1)).for_each(|&cell| end.visit(cell));
        end.visit(position(&end));
        if is_out { Err(Box::new(end)) } else { Ok((end, walk.filter(|walk| !walk.arrives))) }
    }

    /// Lets the mob fall, float or drift, or presses it toward a wall, until it gets no further.
    fn go_unplanned(&mut self, stage: &mut Stage, face: Option<Face>) -> Held<()> {
        let (start, mut still) = (position(stage), 0);
        for _ in 0..UNPLANNED_TICKS {
            let Some(row) = stage.lone.walker_row().filter(|_| still < STILL_TICKS) else { break };
            let (speed, entities) = (stage.lone.speed(), &mut stage.lone.state.entities);
            let feet = entities.bodies[row];
            if let Some(face) = face {
                if feet.on_ground && feet.at.cell().y > start.y {
                    break;
                }
                let wall = (start + face.step() + face.step()).bottom_centre();
                entities.controls[row].set_wanted_position(wall.with_y(feet.at.y), speed);
            }
            stage.lone.state.advance(self.scratch);
            still = if stage.trail.contains(&position(stage)) { still + 1 } else { 0 };
            if still == 0 {
                stage.visit(position(stage));
            }
            if self.is_out(&stage.lone) {
                return Err(Box::new(stage.clone()));
            }
        }
        Ok(())
    }

    fn door_on_the_way(&mut self, mut lone: LoneMob) -> Option<BlockPos> {
        let row = lone.walker_row()?;
        lone.state.entities.attributes[row].as_mut()?.flags |= MobFlags::CAN_OPEN_DOORS;
        let way = self.reach(&lone)?.way_out(self.pen)?;
        way.into_iter().find(|&cell| lone.state.world.block(cell).is(BlockFlags::MOBS_OPEN))
    }
}

impl Stage {
    fn visit(&mut self, cell: BlockPos) {
        if self.trail.last() != Some(&cell) {
            self.trail.push(cell);
        }
    }
}

fn position(Stage { lone, .. }: &Stage) -> BlockPos {
    lone.walker_row().map(|row| lone.state.entities.bodies[row].at.cell()).unwrap_or_default()
}

fn set_out(mut lone: LoneMob, way: &[BlockPos]) -> LoneMob {
    let (speed, State { world, entities, .. }) = (lone.speed(), &mut lone.state);
    if let Some(row) = entities.row_of(lone.walker)
        && let Some(mob) = entities.search_mob(row, world)
    {
        let profile = Profile::of(world, &mob);
        let node = |&at: &BlockPos| PathNode {
            at,
            kind: PathTypeReader { world, profile: &profile }.node_type(at),
        };
        let path = Path {
            nodes: way.iter().map(node).collect(),
            ending: Ending::Reached,
            ..Path::default()
        };
        let checkpoint = (0, mob.at);
        entities.navigators[row] =
            crate::entity::Navigator { path, speed, checkpoint, ..Default::default() };
    }
    lone
}

/// What the mob can do at a node that no search plans: the way that it presses, if any, and the words for it.
fn unplanned_moves(lone: &LoneMob, cell: BlockPos) -> Vec<(Option<Face>, String)> {
    let (world, mut moves) = (&lone.state.world, Vec::new());
    let Some(attributes) = lone.walker_row().and_then(|row| lone.state.entities.attributes[row])
    else {
        return moves;
    };
    let (block, width) = (world.block(cell), attributes.dimensions.width as i32);
    if matches!(attributes.navigation, Navigation::Ground | Navigation::Climbing)
        && block.holds(Fluid::Water)
    {
        let is_still = world.flow(cell, block, Fluid::Water).length() == 0.0;
        if !is_still || world.block(cell.above()).holds(Fluid::Water) {
            moves.push((None, format!("floating or drifting from {cell}")));
        }
    }
    for face in Face::SIDES {
        let step = face.step();
        let wall = cell + step + step.zip(step, |way, _| way.max(0) * width);
        if (attributes.navigation == Navigation::Climbing || block.is(BlockFlags::CLIMBABLE))
            && world.block(wall).top > 0
        {
            let climbed = if block.is(BlockFlags::CLIMBABLE) { cell } else { wall };
            moves.push((
                Some(face),
                format!("climbing the {} at {climbed}", block_words(world, climbed)),
            ));
        }
    }
    moves
}
