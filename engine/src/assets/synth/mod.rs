//! Sound that needs no recording. A step only reads and checks a recipe or a song. Samples are made when one is heard,
//! so a seek, a prediction and a headless run pay nothing for them.

mod lowpass;
mod mml;
mod patch;
mod presets;
mod recipe;
pub(super) mod sfxr;
mod song;
mod song_player;
mod voice;
mod zzfx;

pub use lowpass::{LowPass, OPEN_HZ};
pub use patch::{WAVES, Wave};
pub use presets::PRESETS;
pub use recipe::Recipe;
pub use song::{Song, Songs};
pub(super) use song_player::SongPlayer;

/// Of what the synthesiser makes, in samples a second.
pub const RATE: u32 = 48_000;
