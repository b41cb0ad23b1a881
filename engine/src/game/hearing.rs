//! What sound needs of the state: ids, the cameras that hear a sound from a place, and the beat.

use super::context::Context;
use super::sound::{MusicOptions, Playable, SoundCommand, SoundOptions};
use crate::assets::Music;
use crate::base::math::Vec2;
use crate::base::problem::Result;
use crate::sim::SimState;
use crate::sim::beat::Beat;

/// The pan at the edge of the view. All the way would leave one ear with nothing.
const WIDEST_PAN: f64 = 0.8;

impl Context {
    /// Gives the sound's id.
    pub fn play(&mut self, sound: Playable, options: SoundOptions) -> Result<i64> {
        let (id, options) = (self.sim.run.next_id(), self.placed(options, &self.sim));
        self.outbox.play(SoundCommand::Play { id, sound, options }).and(Ok(id))
    }

    pub fn play_music(&mut self, music: Music, options: MusicOptions) -> Result<()> {
        Beat::play(&mut self.sim.beat, music.id(), music.song().map(|song| song.tempo).or(options.tempo));
        // After a rewind, or in a replay that starts late, the mixer may not have the song yet.
        self.outbox.play(SoundCommand::Music { music: music.starting_at(self.sim.beat.beats()), options })
    }

    /// With the pan and nearness of its `at`, through the nearest camera at this machine. They differ between machines,
    /// which is safe since they go only to the mixer.
    pub fn placed(&self, options: SoundOptions, sim: &SimState) -> SoundOptions {
        let Some(point) = options.at else { return options };
        let view = self.config.size();
        let hear = |player| heard_from(sim.camera_of(player, view).to_screen(point, view, 1.0), view);
        let players = options.player.map_or_else(|| self.here.joined(&sim.players), |player| vec![player]);
        let nearest =
            players.into_iter().map(|player| hear(Some(player))).reduce(|a, b| if b.0 > a.0 { b } else { a });
        let (nearness, pan) = nearest.unwrap_or_else(|| hear(self.here.first(&sim.players)));
        SoundOptions { nearness: Some(nearness), pan: Some(pan), ..options }
    }
}

/// The nearness and pan of a point on the screen. It is at full volume in the view, and silent a view's width outside.
fn heard_from(point: Vec2, view: Vec2) -> (f64, f64) {
    let (offset, width) = (point - view / 2.0, f64::from(view.x));
    if !offset.is_finite() {
        return (0.0, 0.0);
    }
    let outside = |offset: f32, side: f32| (offset.abs() - side / 2.0).max(0.0);
    let distance = Vec2 { x: outside(offset.x, view.x), y: outside(offset.y, view.y) }.length();
    let left = (1.0 - distance / width).max(0.0);
    (left * left, (2.0 * f64::from(offset.x) / width).clamp(-1.0, 1.0) * WIDEST_PAN)
}
