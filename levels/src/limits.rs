//! The largest input that is accepted. Readers refuse more, and the editor does not make more.

/// Bytes in a level file.
pub const FILE_BYTES: u64 = 16 * 1024 * 1024;
/// Tiles along either side of a board.
pub const BOARD_SIDE: usize = 512;
/// Player spawns and bots together.
pub const TANKS: usize = 2_000;
/// Free walls, barriers, doors and areas together.
pub const FREE_BOXES: usize = 2_000;
/// Stops on a bot's route.
pub const ROUTE_STOPS: usize = 64;

/// Characters in the name of a level, an author or a team.
pub const NAME_CHARS: usize = 200;
/// Tiles between a piece and the board's corner. A piece may lie off the board, as after a resize.
pub const COORDINATE: f32 = 2_048.0;
/// Checks in a level, the bytes of their recordings together, and the last tick that one may name.
pub const CHECKS: usize = 100;
pub const CHECK_BYTES: usize = 8 * 1024 * 1024;
pub const CHECK_TICKS: u32 = 36_000;
/// Presets that one level or one pack defines.
pub const PRESETS: usize = 200;
/// The highest number of a signal.
pub const SIGNAL: u32 = 9_999;
/// Levels in a pack, and the bytes of all its files when they are unpacked.
pub const PACK_LEVELS: usize = 1_000;
pub const PACK_BYTES: u64 = 256 * 1024 * 1024;
pub const DESCRIPTION_CHARS: usize = 2_000;
pub const LIVES: u32 = 99;
/// Invaders and blocks together.
pub const INVADERS_PIECES: usize = 2_000;

/// Names in the list of what a tank spawns.
pub const SPAWNS: usize = 64;

/// Notes that an import leaves on a level.
pub const NOTES: usize = 50;

/// In another game's file: the tiles of all its boards and obstacles, and those of one range.
pub const IMPORTED_TILES: u64 = 8_000_000;
pub const IMPORTED_RANGE: f32 = 10_000.0;

/// Its custom tanks, the bytes of each, and how deep one may nest.
pub const IMPORTED_TANKS: usize = 5_000;
pub const IMPORTED_TANK_BYTES: usize = 1_000_000;
pub const IMPORTED_DEPTH: usize = 48;

/// The last tick on which a winning run may win.
pub const PROOF_TICKS: u32 = 108_000;

/// The largest Artillery map in pixels, and how far from its corner a tank may be put.
pub const TERRAIN: glam::IVec2 = glam::IVec2::new(2_400, 1_300);
pub const TERRAIN_REACH: f32 = 4_000.0;
pub const ARTILLERY_TANKS: usize = 16;

/// In Hover: the side of the platform, its tanks, its towers, walls and ramps, and the cubes of all its towers.
pub const PLATFORM_SIDE: i32 = 256;
pub const HOVER_TANKS: usize = 8;
pub const HOVER_BLOCKS: usize = 300;
pub const CUBES: usize = 4_000;
