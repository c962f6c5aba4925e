//! Quake II's bits for what fills a brush and what covers a face. Bits with no name here are kept.

bitflags::bitflags! {
    /// What fills a brush.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Contents: u32 {
        /// Stops everything.
        const SOLID = 0x1;
        /// Stops everything, but can be seen through.
        const WINDOW = 0x2;
        /// Is seen, and stops nothing.
        const AUX = 0x4;
        /// Lava.
        const LAVA = 0x8;
        /// Slime.
        const SLIME = 0x10;
        /// Water.
        const WATER = 0x20;
        /// Is seen from both sides, and stops nothing.
        const MIST = 0x40;
        /// Stops players.
        const PLAYER_CLIP = 0x1_0000;
        /// Stops monsters.
        const MONSTER_CLIP = 0x2_0000;
        /// Flows, or conveys: a bit each for east, north, west, south, up and down.
        const CURRENT = 0xfc_0000;
        /// Marks a brush model's pivot.
        const ORIGIN = 0x100_0000;
        /// Stops shots alone. Quake II keeps this bit for its dead, so no level's brush has it.
        const FITTING = 0x400_0000;
        /// Can be climbed.
        const LADDER = 0x2000_0000;

        /// Any of the three liquids.
        const LIQUID = Self::LAVA.bits() | Self::SLIME.bits() | Self::WATER.bits();
        /// Anything that a shot cannot pass.
        const BLOCKS_SHOTS = Self::SOLID.bits() | Self::WINDOW.bits() | Self::FITTING.bits();
        /// Anything that a player cannot walk through.
        const BLOCKS_PLAYERS = Self::SOLID.bits() | Self::WINDOW.bits() | Self::PLAYER_CLIP.bits();
    }

    /// What covers a face.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SurfaceFlags: u32 {
        /// Gives light, as strongly as the face's `value` says.
        const LIGHT = 0x1;
        /// Has no friction.
        const SLICK = 0x2;
        /// Is a window onto the sky.
        const SKY = 0x4;
        /// Sways its texture, as a liquid's surface does.
        const WARP = 0x8;
        /// Hides a third of what is behind it.
        const TRANS33 = 0x10;
        /// Hides two thirds of what is behind it.
        const TRANS66 = 0x20;
        /// Slides its texture along.
        const FLOWING = 0x40;
        /// Is not drawn.
        const NODRAW = 0x80;
        /// Only guides a compiler.
        const HINT = 0x100;
        /// Is not drawn: the other faces of a hint brush, or one that could never be seen.
        const SKIP = 0x200;
        /// Is cut out where its texture is transparent.
        const ALPHA_TEST = 0x200_0000;

        /// Either degree of translucency.
        const TRANSLUCENT = Self::TRANS33.bits() | Self::TRANS66.bits();
    }
}

impl Contents {
    /// What has faces, and yet lets the eye inside.
    pub(crate) const TWO_SIDED: Self = Self::LIQUID.union(Self::MIST).union(Self::AUX);
    /// What has faces. Where two kinds meet, the lower bit's face is the one shown.
    pub(crate) const VISIBLE: Self = Self::TWO_SIDED.union(Self::SOLID).union(Self::WINDOW);
    /// What only stops movement.
    pub(crate) const CLIP: Self = Self::PLAYER_CLIP.union(Self::MONSTER_CLIP);
}
