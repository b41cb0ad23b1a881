//! The limits that protect the host from a script or a file. `docs/limits.md` states each one.

use crate::base::problem::{Problem, Result};

pub const MIB: usize = 1 << 20;

pub const HANDLER_MILLISECONDS: u64 = 2000;
pub const SCRIPT_MEMORY: usize = 1024 * MIB;
/// The stack that scripts run on. Only the part that is used takes memory.
pub const STACK_BYTES: usize = 256 * MIB;
/// The length of a text times that of what Lua looks for in it, which bounds the work between two interrupts.
pub const SEARCH_WORK: u64 = 10_000_000_000;
/// Any value, not only a world, in a language that frees and copies values by recursion, which must fit the stack.
pub const COPIED_VALUE_DEPTH: usize = if HAS_SMALL_STACK { 500 } else { 10_000 };
/// A browser gives about a megabyte, which no program can enlarge.
pub const HAS_SMALL_STACK: bool = cfg!(target_family = "wasm");
pub const WORLD_DEPTH: usize = 200;
pub const TOUCHES: usize = 32;
pub const PLAYERS: u8 = 8;
/// Of a player's name, in characters.
pub const NAME_LENGTH: usize = 32;
/// Values in a world that leaves its VM. A shared table counts once, except in JSON.
pub const WORLD_VALUES: u64 = 20_000_000;
pub const SCRIPT_BYTES: usize = 8 * MIB;
pub const FILE_BYTES: usize = 256 * MIB;
pub const PATH_BYTES: usize = 1024;
pub const INPUT_FILE_BYTES: usize = 64 * MIB;
pub const REPLAY_BYTES: usize = 256 * MIB;
pub const CONTROL_LINE_BYTES: usize = MIB;
pub const WINDOW_SIDE: u32 = 8192;
pub const ACTIONS: usize = 1000;
/// On the stack, and waiting to be.
pub const SCENES: usize = 64;
/// Whose focus and scrolling are kept.
pub const MENUS: usize = 256;
/// In one menu, with the options of its choices.
pub const MENU_ITEMS: usize = 10_000;
pub const MENU_DEPTH: usize = 16;
/// In characters.
pub const FIELD_LENGTH: usize = 1000;
pub const TOUCH_CONTROLS: usize = 32;
pub const TWEENS: usize = 10_000;
/// In what one tween moves to.
pub const TWEEN_VALUES: usize = 100;
pub const SEQUENCES: usize = 1000;
pub const TIMERS: usize = 10_000;
pub const SYSTEMS: usize = 1000;
/// Values in the data of all timers and systems together.
pub const CALLBACK_VALUES: u64 = 1_000_000;
/// Colours under `fx.swap` and `fx.cycle`.
pub const RECOLOURED: usize = 256;
/// Prints, sounds and saves in one step.
pub const EFFECTS_A_STEP: usize = 100_000;
pub const PRINTED_BYTES_A_STEP: usize = 64 * MIB;
/// One message, as JSON.
pub const MESSAGE_BYTES: usize = MIB;
/// Messages and the arguments of an embedder's effects, in one step.
pub const SENT_BYTES_A_STEP: usize = 64 * MIB;
/// The round trip of a simulated network, in milliseconds.
pub const SIMULATED_LAG: u64 = 2000;
/// Steps that one `step` or `seek` may run.
pub const STEPS_A_CALL: u64 = 10_000_000;

/// Calls that draw, in one frame, whether or not they are in view.
pub const DRAW_CALLS: usize = 2_000_000;
/// Rectangles, glyphs, sprites and triangles in view, in one frame.
pub const PRIMITIVES: usize = 4_000_000;
/// How many times over one frame may paint the view, which counts as at least 640 by 480.
pub const OVERDRAW: u64 = 2000;
/// In logical pixels. A larger view may be painted fewer times over, so that no frame takes minutes.
pub const LARGEST_SCREEN: u64 = 1920 * 1080;
/// Changes of shader or uniforms in one frame.
pub const SHADINGS: usize = 16_384;
pub const SHADER_BYTES: usize = 65_536;
pub const SHADER_NESTING: usize = 32;
/// Of what nests with no brackets: `else if`, `?:` and calls from function to function.
pub const SHADER_DEPTH: usize = 512;
/// With each call written out, and each loop's body counted once.
pub const SHADER_OPERATIONS: usize = 30_000;
/// Operations in the loops of one pixel.
pub const SHADER_WORK: usize = 200_000;
/// Instructions times pixels that the rasteriser runs for one frame.
pub const SHADER_FRAME_WORK: u64 = 20_000_000_000;
/// In one variable, and in all the uniforms.
pub const SHADER_NUMBERS: usize = 2048;
pub const SHADER_IMAGES: usize = 8;
pub const LAYERS: usize = 4096;
/// How many times over a frame's layers may cover the view.
pub const LAYER_SCREENS: u64 = 32;
pub const LAYER_SIDE: u32 = 4096;
/// In a frame's layers that have a size of their own, and its `gfx.pixels`.
pub const MADE_PIXELS: u64 = 64 << 20;
pub const PARTICLES: usize = 1_000_000;
/// Calls of `fx.emit` whose particles still live.
pub const BURSTS: usize = 100_000;
/// Sizes or colours that a particle goes through.
pub const PARTICLE_STAGES: usize = 16;
pub const FALLBACK_FONTS: usize = 16;
pub const OUTLINE_THICKNESS: f64 = 64.0;
pub const PUSH_DEPTH: usize = 1024;
pub const POLYGON_POINTS: usize = 4096;
pub const TEXT_BYTES: usize = 100_000;
pub const TEXT_SIZE: f32 = 4096.0;
/// Pages of a million pixels for the glyphs and small circles of one frame.
pub const MASK_PAGES: usize = 64;
/// An image's width or height.
pub const IMAGE_SIDE: u32 = 8192;
pub const SPRITE_LAYERS: usize = 1024;
/// An Aseprite file's frames times its layers.
pub const SPRITE_PARTS: usize = 1 << 20;
/// Of its cels, unpacked.
pub const SPRITE_BYTES: usize = 256 * MIB;
/// The pixels that are blended to make all of its frames.
pub const SPRITE_WORK: usize = 1 << 28;
/// Of tags with a Repeat inside one another, and the frames that they come to.
pub const TAG_DEPTH: usize = 16;
pub const TAG_FRAMES: usize = 4096;
/// The view's width or height, in device pixels.
pub const DEVICE_SIDE: i32 = 16384;

pub const SAVE_NAME_BYTES: usize = 256;
pub const SAVE_BYTES: usize = 16 * MIB;
pub const SAVE_COUNT: usize = 1000;
pub const ALL_SAVES_BYTES: usize = 64 * MIB;
/// A file read by `assets.json`, `assets.csv` or `assets.text`.
pub const DATA_FILE_BYTES: usize = 32 * MIB;
/// Those that are not empty.
pub const CSV_CELLS: usize = 2_000_000;

/// Sounds that play at once. One more takes the place of the oldest.
pub const VOICES: usize = 64;
pub const SOUND_CALLS_PER_STEP: usize = 4096;
/// Samples a channel in a sound that is decoded whole: three minutes at 48 kHz. Music has no such limit.
pub const SOUND_FRAMES: usize = 180 * 48_000;
pub const RECIPE_SECONDS: f64 = 10.0;
/// Of new recipes, made all at once. Beyond it, a mixer makes only as much as its voices could play.
pub const RECIPE_BURST_SECONDS: f64 = 120.0;
/// Of the recipes that a mixer last played.
pub const RECIPE_FRAMES_KEPT: usize = 4 << 20;
pub const SONG_TRACKS: usize = 16;
/// In all of a song's tracks.
pub const SONG_TEXT_BYTES: usize = 65_536;
/// Notes and characters in all of them, with their repeats written out.
pub const SONG_NOTES: usize = 50_000;
pub const SONG_COMMANDS: usize = 1_000_000;
pub const MODULE_BYTES: usize = 64 * MIB;
/// A tracker module's rows times its channels, as it stores them and as it plays them.
pub const MODULE_CELLS: usize = 1 << 20;
/// The rows that it plays, and the times that a channel takes up another instrument in them.
pub const MODULE_ROWS: usize = 1 << 16;
pub const MODULE_CHANGES: usize = 1 << 16;
/// Of `--wav`. The format's own limit is a little more.
pub const WAV_HOURS: u32 = 6;

/// Cells in a grid, and cells that one search for a path may visit.
pub const GRID_CELLS: usize = 1 << 20;
pub const GRID_WALL_KINDS: usize = 256;
pub const OBSTACLE_BOXES: usize = 1_000_000;
pub const OBSTACLE_LAYERS: usize = 16;
/// Within the radius of one light or `collide.visible`, where a row of tiles counts as one.
pub const SIGHT_OBSTACLES: usize = 100_000;
pub const SIGHT_RADIUS: f64 = 1e9;
pub const NOISE_OCTAVES: i64 = 16;
/// That one `collide.pairs` gives.
pub const OVERLAPPING_PAIRS: usize = 1_000_000;

/// In one space.
pub const BODIES: usize = 20_000;
pub const JOINTS: usize = 10_000;
pub const BODY_SHAPES: usize = 1024;
/// Of one polygon.
pub const BODY_POINTS: usize = 1024;
/// The convex pieces of all of a space's shapes, and of the tiles that bodies have come near.
pub const PHYSICS_PIECES: usize = 100_000;
pub const PHYSICS_PAIRS: usize = 200_000;
pub const PHYSICS_GROUPS: usize = 32;
/// In pixels from the origin.
pub const FARTHEST_BODY: f64 = 1e7;
/// In pixels or radians a second.
pub const FASTEST_BODY: f64 = 1e5;

/// A map's files together: itself, its tilesets and its templates.
pub const MAP_BYTES: usize = 64 * MIB;
/// Cells in all of a map's tile layers together.
pub const MAP_CELLS: usize = 1 << 24;
pub const MAP_LAYERS: usize = 1024;
/// In an LDtk project.
pub const MAP_LEVELS: usize = 10_000;
pub const MAP_TILESETS: usize = 256;
/// Different tiles in all of a map's tilesets.
pub const MAP_TILES: usize = 1 << 18;
/// Objects, properties, points and other parts, counting again those that come from a template or a tile.
pub const MAP_PARTS: usize = 1_000_000;
pub const MAP_DEPTH: usize = 48;
pub const LAYER_CHANGES: usize = 65_536;
/// Tiles that one `tiles.find` gives.
pub const TILES_FOUND: usize = 100_000;

/// A packed game's files together, before compression.
pub const PACK_BYTES: usize = 2048 * MIB;
pub const PACK_FILES: usize = 50_000;

/// In one room, watchers too.
pub const ROOM_MACHINES: usize = 32;
/// The files that a host shares.
pub const ROOM_GAME_BYTES: usize = 64 * MIB;
pub const ROOM_GAME_FILES: usize = 3000;
/// A message with a world in it, and any other.
pub const ROOM_MESSAGE_BYTES: usize = 16 * MIB;
pub const ROOM_INPUT_BYTES: usize = 256 * 1024;
/// From one machine. Bulk is worlds and files.
pub const ROOM_MESSAGES_A_SECOND: usize = 1200;
pub const ROOM_BYTES_A_SECOND: usize = 128 * 1024;
pub const ROOM_BULK_BYTES_A_SECOND: usize = 8 * MIB;
pub const ROOM_EVENTS_A_TICK: usize = 256;
/// A silent machine's connection ends after the first, and its players leave after the second.
pub const ROOM_SILENT_SECONDS: f64 = 10.0;
pub const ROOM_SEAT_SECONDS: f64 = 60.0;
/// How far ahead of the confirmed tick a machine may show. Further behind than its backlog, it asks for a new world.
pub const ROOM_PREDICTION_SECONDS: f64 = 0.75;
pub const ROOM_BACKLOG_SECONDS: f64 = 5.0;
/// In ticks.
pub const ROOM_INPUT_DELAY: u64 = 2;
pub const ROOM_CHECKSUM_TICKS: u64 = 30;
/// How far ahead scripted input is sent.
pub const ROOM_LEAD_TICKS: u64 = 600;

/// The refusal for passing a limit, which it names.
#[cold]
pub fn exceeded(what: &str, limit: impl std::fmt::Display) -> Problem {
    Problem::new(format!("{what} is over the limit of {limit}"))
}

#[cold]
pub fn out_of_script_memory() -> Problem {
    exceeded("the script's memory", format_args!("{} MiB", SCRIPT_MEMORY / MIB))
        .hint("look for a list or a string that grows without end")
}

#[cold]
pub fn message_too_large() -> Problem {
    exceeded("the message's size", format_args!("{} MiB of JSON", MESSAGE_BYTES / MIB))
        .hint("send it in parts")
}

/// Refuses a `size` in bytes over `limit`.
pub fn check_bytes(what: &str, size: u64, limit: usize) -> Result<()> {
    if size > limit as u64 { Err(exceeded(what, format_args!("{} MiB", limit / MIB))) } else { Ok(()) }
}

#[inline]
pub fn check_count(what: &str, count: u64, limit: usize) -> Result<()> {
    if count > limit as u64 { Err(exceeded(what, limit)) } else { Ok(()) }
}
