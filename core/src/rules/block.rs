//! How a block state behaves. States that behave alike share one [`Block`].

use bitflags::bitflags;

use super::{PathType, SHAPE_UNITS, Shape};
use crate::math::{Aabb, BlockPos, Face, Vec3, named_enum};

named_enum! {
    Fluid { Water = "water", Lava = "lava" }
}

named_enum! {
    /// The blocks that some rule names.
    Role {
        Plain = "-",
        Water = "water",
        Lava = "lava",
        /// A bubble column that lifts.
        BubbleColumnUp = "upwelling",
        /// A bubble column that drags down.
        BubbleColumnDown = "whirlpool",
        Fence = "fence",
        Wall = "wall",
        Gate = "gate",
        /// Glass panes and bars.
        Pane = "pane",
        Door = "door",
        Trapdoor = "trapdoor",
        Ladder = "ladder",
        Bed = "bed",
        Rail = "rail",
        Cauldron = "cauldron",
        Leaves = "leaves",
        /// The ice that melts.
        Ice = "ice",
        Slime = "slime",
        Honey = "honey",
        Hay = "hay",
        Cobweb = "cobweb",
        BerryBush = "berry-bush",
        PowderSnow = "powder-snow",
        Scaffolding = "scaffolding",
        /// Scaffolding that hangs out over nothing, and so has a floor of its own.
        HangingScaffolding = "hanging-scaffolding",
        /// The upward tip of pointed dripstone.
        DripstoneTip = "spike",
        /// What frogs like to sit on: lily pads and big dripleaves.
        LilyPad = "pad",
        Spawner = "spawner",
        /// The grass block.
        GrassBlock = "turf",
        WartBlock = "wart-block",
        /// Stone that silverfish can hide in.
        HostStone = "host-stone",
        Magma = "magma",
        Cactus = "cactus",
        Fire = "fire",
        SoulFire = "soul-fire",
        /// A campfire that is lit.
        Campfire = "campfire",
        SoulCampfire = "soul-campfire",
        WitherRose = "wither-rose",
        TurtleEgg = "turtle-egg",
        SoulSand = "soul-sand",
        SoulSoil = "soul-soil",
        BlueIce = "blue-ice",
        NetherBricks = "nether-bricks",
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct BlockFlags: u32 {
        const AIR = 1;
        /// A buried target is lifted out of such blocks.
        const SOLID = 1 << 1;
        const BLOCKS_MOTION = 1 << 2;
        /// The game looks for this shape one cell beyond a moving box.
        const LARGE = 1 << 3;
        const SUFFOCATES = 1 << 4;
        const LAND_PASSES = 1 << 5;
        const WATER_PASSES = 1 << 6;
        const BURNING = 1 << 7;
        const CLIMBABLE = 1 << 8;
        /// The block's fluid is a source.
        const SOURCE = 1 << 9;
        /// The block's fluid is falling.
        const FALLING = 1 << 10;
        const BREAKS_FALL = 1 << 11;
        /// A door that villagers and piglins work.
        const MOBS_OPEN = 1 << 12;
        /// The shape is the whole cell, for every mover.
        const CUBE = 1 << 13;
        /// Some mover collides with it.
        const SHAPED = 1 << 14;
        /// The shape depends on who meets it.
        const CONDITIONAL = 1 << 15;
        /// The shape reaches out of its cell.
        const PROTRUDES = 1 << 16;
        /// The shape protrudes in some direction other than up.
        const OVERHANGS = 1 << 17;
        /// The block acts on an entity inside it.
        const ACTS_INSIDE = 1 << 18;
        /// A full cube that hides what is behind it. Only such a floor offers spots to stroll to.
        const SOLID_RENDER = 1 << 19;
        /// A floor on which any kind can spawn naturally.
        const SPAWN_FLOOR = 1 << 20;
        /// Nothing that spawns on the ground appears inside: full cubes, rails and sources of redstone.
        const SPAWN_PROOF = 1 << 21;
        /// The block conducts redstone power, and so ends a start of natural spawning.
        const CONDUCTS = 1 << 22;
        const EDIBLE_FOR_SHEEP = 1 << 23;
        /// A water source can fill the block, and running fluid cannot.
        const WATERLOGGABLE = 1 << 24;
        /// A fluid that enters the cell replaces the block.
        const WASHES_AWAY = 1 << 25;
        /// Zombies look for the block.
        const LURE = 1 << 26;
        /// The block is more to a body or a search than empty space or an obstacle: it holds fluid, acts, can be
        /// climbed, is an unusual floor, or has a path type of its own.
        const SPECIAL = 1 << 27;
    }
}

bitflags! {
    /// The game's tags for the blocks that animals spawn on, in upper case.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct FloorTags: u16 {
        const ANIMALS_SPAWNABLE_ON = 1 << 0;
        const ARMADILLO_SPAWNABLE_ON = 1 << 1;
        const AXOLOTLS_SPAWNABLE_ON = 1 << 2;
        const BATS_SPAWNABLE_ON = 1 << 3;
        const CAMELS_SPAWNABLE_ON = 1 << 4;
        const FOXES_SPAWNABLE_ON = 1 << 5;
        const FROGS_SPAWNABLE_ON = 1 << 6;
        const GOATS_SPAWNABLE_ON = 1 << 7;
        const MOOSHROOMS_SPAWNABLE_ON = 1 << 8;
        const PARROTS_SPAWNABLE_ON = 1 << 9;
        const RABBITS_SPAWNABLE_ON = 1 << 10;
        const WOLVES_SPAWNABLE_ON = 1 << 11;
        const POLAR_BEARS_SPAWNABLE_ON_ALTERNATE = 1 << 12;
        const SAND = 1 << 13;
    }
}

/// That of nearly every block.
pub const USUAL_FRICTION: f32 = 0.6;

/// The part of a face that stops light, as 16 rows of 16 bits.
pub type FaceMask = [u16; 16];

#[derive(Clone, Debug)]
pub struct Block {
    pub flags: BlockFlags,
    pub floor_tags: FloorTags,
    pub role: Role,
    /// The raw path type, which never depends on neighbours.
    pub path_type: PathType,
    /// The type that this block gives to free cells beside it.
    pub hazard: Option<PathType>,
    /// The top of `shape`, in [`SHAPE_UNITS`].
    pub top: u8,
    pub fluid: Option<Fluid>,
    /// From 1 to 8, where there is a fluid.
    pub fluid_amount: u8,
    pub emission: u8,
    pub opacity: u8,
    /// One bit for each [`Face`].
    pub sturdy_faces: u8,
    pub friction: f32,
    pub speed_factor: f32,
    pub jump_factor: f32,
    pub bounce: f32,
    pub shape: &'static Shape,
    /// In the order of [`Face::ALL`]; `None` where the mask is empty.
    pub light_masks: [Option<&'static FaceMask>; 6],
}

impl Block {
    #[inline(always)]
    pub fn is(&self, flags: BlockFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline(always)]
    pub fn is_air(&self) -> bool {
        self.is(BlockFlags::AIR)
    }

    #[inline(always)]
    pub fn holds(&self, fluid: Fluid) -> bool {
        self.fluid == Some(fluid)
    }

    /// The top of its shape, in blocks.
    pub fn top_height(&self) -> f64 {
        f64::from(self.top) / f64::from(SHAPE_UNITS)
    }

    /// How high its fluid stands when there is none above.
    pub fn fluid_height(&self) -> f32 {
        f32::from(self.fluid_amount) / 9.0
    }

    /// The space that its fluid takes up when the block is at `cell`.
    pub fn fluid_box(&self, cell: BlockPos) -> Aabb {
        let max = Vec3::new(1.0, self.fluid_height().into(), 1.0);
        Aabb { min: Vec3::ZERO, max }.shifted(cell.corner())
    }

    pub fn is_sturdy(&self, face: Face) -> bool {
        self.sturdy_faces >> face as u8 & 1 == 1
    }

    /// Whether no light crosses from this block through `face` into `next`.
    #[inline]
    pub fn seals(&self, face: Face, next: &Block) -> bool {
        match (self.light_masks[face as usize], next.light_masks[face.opposite() as usize]) {
            (None, None) => false,
            (Some(mask), None) | (None, Some(mask)) => *mask == [u16::MAX; 16],
            (Some(a), Some(b)) => a.iter().zip(b).all(|(a, b)| a | b == u16::MAX),
        }
    }
}
