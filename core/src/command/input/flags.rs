//! Reading a map by its flags, and laying them over it.

use anyhow::{Result, bail};

use crate::crowd::Moves;
use crate::entity::Speed;
use crate::map::LoadOptions;
use crate::math::{BOTTOM, BlockBox, BlockPos, TOP, Vec3};
use crate::rules::{Biome, Dimension, Fluids, MobKind, Rules};
use crate::sim::{DestinationSpec, MobSpec, MoveOrderSpec, PlayerSpec, Scenario};

/// A spawner's usual range of 4, and the 15 blocks that light can cross to get there.
const AROUND: i32 = 19;
const DEFAULT_KIND: &str = "zombie";

/// [`MapOptions`](super::MapOptions), once they are checked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapFlags {
    pub rules: Option<&'static Rules>,
    pub seed: Option<u64>,
    pub mob: Option<String>,
    pub from: Option<Vec3>,
    pub to: Option<BlockPos>,
    pub chase: Option<String>,
    pub baby: bool,
    pub player: Vec<Vec3>,
    pub collect: Vec<BlockBox>,
    pub region: Option<BlockBox>,
    pub around: Option<BlockPos>,
    pub offset: Option<BlockPos>,
    pub letters: Vec<(char, String)>,
    pub fluids: Option<Fluids>,
    pub ai: bool,
    pub live: bool,
    pub dimension: Option<Dimension>,
    pub biome: Option<&'static Biome>,
    pub moves: Option<Moves>,
    pub query: Option<usize>,
}

/// The box is cut to the heights that are held once it is moved up by `offset`, unless its centre is
/// beyond them too, which the reader then refuses.
pub fn box_around(centre: BlockPos, offset: i32) -> BlockBox {
    let whole = BlockBox::of(centre).grown(AROUND);
    let held =
        BlockBox { min: whole.min.with_y(BOTTOM - offset), max: whole.max.with_y(TOP - offset) };
    if held.contains(centre) { whole.intersection(held).unwrap_or(whole) } else { whole }
}

/// How far up the box round a block has to be moved, in a world with heights of its own.
pub fn offset_for(centre: BlockPos) -> i32 {
    if (BOTTOM..=TOP).contains(&centre.y) {
        0
    } else {
        centre.y.clamp(BOTTOM + AROUND, TOP - AROUND) - centre.y
    }
}

impl MapFlags {
    pub fn load_options(&self) -> LoadOptions {
        let offset = self.offset.unwrap_or_default();
        let region = self.region.or(self.around.map(|centre| box_around(centre, offset.y)));
        let letters = self.letters.clone();
        LoadOptions { rules: self.rules, region, offset, letters, ..LoadOptions::default() }
    }

    /// Lays the flags over a scenario, and returns the place in its list of the mob asked about.
    pub fn apply(&self, scenario: &mut Scenario) -> Result<Option<usize>> {
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.players.extend(self.player.iter().map(|&at| PlayerSpec { at, name: None }));
        scenario.collectors.extend(&self.collect);
        scenario.ai |= self.ai;
        if self.live {
            scenario.go_live();
        }
        let setting = &mut scenario.world.setting;
        setting.fluids = self.fluids.unwrap_or(setting.fluids);
        setting.dimension = self.dimension.unwrap_or(setting.dimension);
        setting.biome = self.biome.or(setting.biome);
        scenario.import.knows_dimension |= self.dimension.is_some();
        for crowd in &mut scenario.crowds {
            crowd.moves = self.moves.unwrap_or(crowd.moves);
        }
        let chased =
            self.chase.as_deref().map(|name| scenario.name_for_chasing(name)).transpose()?;
        let kind = self.mob.as_deref().map(|name| scenario.rules().mob_kind(name));
        let named = self
            .mob
            .as_deref()
            .filter(|_| !matches!(kind, Some(Ok(_))))
            .and_then(|name| scenario.mob_named(name));
        let kind = if let Some(index) = named {
            Some(scenario.mobs[index].kind)
        } else {
            kind.transpose()?
        };
        let chosen = match (self.from, named) {
            (Some(at), _) => vec![replace_mobs(scenario, kind, scenario.world.standing_place(at))?],
            (None, Some(index)) => {
                let others = scenario.mobs.iter_mut().enumerate().filter(|pair| pair.0 != index);
                others.for_each(|(_, mob)| mob.order = None);
                vec![index]
            }
            (None, None) => choose_mobs(&mut scenario.mobs, kind),
        };
        let destination = chased.clone().map(DestinationSpec::Chase);
        if chosen.is_empty()
            && (kind.is_some() || self.to.is_some() || destination.is_some() || self.baby)
        {
            bail!("the map has no mob: say where one stands, with --from X,Y,Z");
        }
        for &index in &chosen {
            let mob = &mut scenario.mobs[index];
            mob.baby |= self.baby;
            let held = mob.order.as_ref().and_then(|order| {
                if let DestinationSpec::Use(cell) = order.destination { Some(cell) } else { None }
            });
            // A mob that has taken a villager's place only walks to its site.
            if let Some(cell) = self.to.or(held) {
                mob.send_to(&scenario.world, cell);
            }
            if let Some(destination) =
                destination.clone().filter(|_| chased.is_none() || mob.name != chased)
            {
                mob.set_destination(destination);
            }
            if let Some(order) = mob.order.as_mut().filter(|_| self.from.is_some()) {
                order.speed = if matches!(order.destination, DestinationSpec::Chase(_)) {
                    Speed::Chase
                } else {
                    Speed::Idle
                };
            }
        }
        Ok(chosen.first().copied())
    }
}

/// Puts a new mob in place of those with an aim. It takes over the first one's.
fn replace_mobs(
    scenario: &mut Scenario,
    kind: Option<&'static MobKind>,
    at: Vec3,
) -> Result<usize> {
    let first = scenario.mobs.iter().find(|mob| mob.order.is_some());
    let kind =
        kind.or(first.map(|mob| mob.kind)).unwrap_or(scenario.rules().mob_kind(DEFAULT_KIND)?);
    let order = first
        .and_then(|mob| mob.order.as_ref())
        .map(|order| MoveOrderSpec::new(order.destination.clone()));
    // A mob with a name may be chased, so it stays.
    scenario.mobs.retain(|mob| mob.order.is_none() || mob.name.is_some());
    scenario.mobs.iter_mut().for_each(|mob| mob.order = None);
    scenario.mobs.insert(0, MobSpec { order, ..MobSpec::new(kind, at) });
    Ok(0)
}

/// The mobs of a kind if there are any. Otherwise those with an aim, or else all, made into that kind.
fn choose_mobs(mobs: &mut [MobSpec], kind: Option<&'static MobKind>) -> Vec<usize> {
    let is_of_kind = |mob: &MobSpec| kind.is_some_and(|kind| kind.name == mob.kind.name);
    let rank = |mob: &MobSpec| (is_of_kind(mob), mob.order.is_some());
    let any_aimed = mobs.iter().any(|mob| mob.order.is_some());
    // A map that has a question keeps it: its aimless bystanders are not what `--mob` means.
    let eligible = |mob: &MobSpec| mob.order.is_some() || !any_aimed;
    let best = mobs.iter().filter(|mob| eligible(mob)).map(rank).max();
    let mut chosen = Vec::new();
    for (index, mob) in mobs.iter_mut().enumerate() {
        if Some(rank(mob)) == best {
            mob.kind = kind.unwrap_or(mob.kind);
            chosen.push(index);
        } else {
            mob.order = None;
        }
    }
    chosen
}
