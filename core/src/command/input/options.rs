//! What a caller says about how to read a map.

use anyhow::Result;

use super::MapFlags;
use crate::Dimension;
use crate::api::checks::{entity_cell, point};
use crate::command::checks::cells;
use crate::crowd::Moves;
use crate::rules::{Biome, Fluids, Rules};

/// How to read a map, and what to lay over it. What is not set is as the map has it. A box is two of its corners.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MapOptions {
    /// The release whose rules apply: one of [`releases`](crate::command::releases).
    pub rules: Option<String>,
    /// The seed of all random numbers.
    pub seed: Option<u64>,
    /// Ask about the mob of this name or id; or about this kind: the map's own, or else one in place of its mob.
    pub mob: Option<String>,
    /// Ask about a new mob that stands here.
    pub from: Option<[f64; 3]>,
    /// The block that the mob is to go to.
    pub to: Option<[i32; 3]>,
    /// The name or id of the mob or player that it is to chase.
    pub chase: Option<String>,
    /// Make the mob a baby.
    pub baby: bool,
    /// Players to add.
    pub players: Vec<[f64; 3]>,
    /// Boxes that remove and count the mobs that enter them.
    pub collectors: Vec<[[i32; 3]; 2]>,
    /// The box to take from a world folder.
    pub region: Option<[[i32; 3]; 2]>,
    /// With no `region`, take the box that reaches 19 blocks each way from this one.
    pub around: Option<[i32; 3]>,
    /// Move a build or a world's box by this much.
    pub offset: Option<[i32; 3]>,
    /// Read the map as a sketch in which each letter is `start`, `goal`, `player`, `wall`, `floor`, a kind or a block.
    pub letters: Vec<(char, String)>,
    /// Whether water and lava spread and drain.
    pub flow: Option<bool>,
    /// Let mobs without an aim decide for themselves.
    pub ai: bool,
    /// Goals, flowing fluids and natural spawning, all at once.
    pub live: bool,
    /// Which dimension the map lies in.
    pub dimension: Option<Dimension>,
    /// One biome for the whole map.
    pub biome: Option<String>,
    /// Whether crowds' routes have only straight moves.
    pub without_diagonals: Option<bool>,
    /// Which query of a Moving AI scenario to open, counted from 1.
    pub query: Option<usize>,
}

impl MapFlags {
    pub fn of(options: &MapOptions) -> Result<Self> {
        Ok(MapFlags {
            rules: options.rules.as_deref().map(Rules::named).transpose()?,
            seed: options.seed,
            mob: options.mob.clone(),
            from: options.from.map(point).transpose()?,
            to: options.to.map(entity_cell).transpose()?,
            chase: options.chase.clone(),
            baby: options.baby,
            player: options.players.iter().map(|&at| point(at)).collect::<Result<_, _>>()?,
            collect: options
                .collectors
                .iter()
                .map(|&corners| cells(corners))
                .collect::<Result<_>>()?,
            region: options.region.map(cells).transpose()?,
            around: options.around.map(entity_cell).transpose()?,
            offset: options.offset.map(entity_cell).transpose()?,
            letters: options.letters.clone(),
            fluids: options.flow.map(|flows| if flows { Fluids::Flow } else { Fluids::Frozen }),
            ai: options.ai,
            live: options.live,
            dimension: options.dimension.map(Dimension::inner),
            biome: options.biome.as_deref().map(Biome::named).transpose()?,
            moves: options
                .without_diagonals
                .map(|is_straight| if is_straight { Moves::Four } else { Moves::Eight }),
            query: options.query,
        })
    }
}
