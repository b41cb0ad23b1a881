//! Sound effects, music and tones.

use gamehost_engine::assets::{Clip, Music};
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::game::sound::{
    Bus, MusicOptions, SoundCommand, SoundOptions, Tone, WAVES, Wave, read_seconds, read_volume,
};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn sound() -> Area {
    Area {
        title: "Sound",
        doc: "Files are WAV, Ogg Vorbis, MP3 or FLAC. A volume of 1 is the sound as recorded, and the most is 4. \
              A sound is heard once, when its step first runs: never on a rewind. The id of a sound that has \
              ended is harmless. With the option `player`, only that [player's](players.md) machine plays it.",
        functions: vec![
            ApiFunction::changes(
                "sound.play(path: string, options?: map) -> integer",
                "Plays a sound and gives its id; the options are `volume`, `pitch` (2 is an octave up and twice \
                 as fast), `pan` (-1 left to 1 right) and `looping`.",
                |context, args| {
                    let clip = Clip::clone(&*context.assets.load(args.text(0)?)?);
                    let options = args.get(1, SoundOptions::read)?;
                    start(context, |id| SoundCommand::Play { id, clip, options })
                },
            ),
            ApiFunction::changes(
                "sound.set(id: integer, options: map)",
                "Changes the given options of a sound that is playing.",
                |context, args| {
                    let (id, options) = (args.get(0, Arg::integer)?, args.get(1, SoundOptions::read)?);
                    send(context, SoundCommand::Set { id, options })
                },
            ),
            ApiFunction::changes("sound.stop(id: integer)", "Stops a sound.", |context, args| {
                send(context, SoundCommand::Stop { id: args.get(0, Arg::integer)? })
            }),
            ApiFunction::changes(
                "sound.music(path: string, options?: map)",
                "Loops a piece of music at `volume`, cross-fading from the last over `fade` seconds; if it is \
                 already playing it goes on, at the new `volume` if one is given.",
                |context, args| {
                    let music = Music::clone(&*context.assets.load(args.text(0)?)?);
                    send(context, SoundCommand::Music { music, options: args.get(1, MusicOptions::read)? })
                },
            ),
            ApiFunction::changes(
                "sound.pause_music(on: boolean)",
                "Holds the music where it is, or lets it go on.",
                |context, args| send(context, SoundCommand::PauseMusic(args.get(0, Arg::boolean)?)),
            ),
            ApiFunction::changes(
                "sound.stop_music(fade?: number)",
                "Stops the music, at once or over `fade` seconds.",
                |context, args| {
                    send(
                        context,
                        SoundCommand::StopMusic { fade: args.optional(0, read_seconds)?.unwrap_or(0.0) },
                    )
                },
            ),
            ApiFunction::changes(
                "sound.tone(hz: number, seconds: number, wave?: string, options?: map) -> integer",
                "Beeps with a `\"square\"` (the default), `\"sine\"`, `\"triangle\"`, `\"saw\"` or `\"noise\"` \
                 wave, and gives an id. The options are those of `sound.play`, but a tone does not loop.",
                |context, args| {
                    let tone = Tone {
                        hertz: args.get(0, |arg| arg.between(1.0, 20_000.0))?,
                        seconds: args.get(1, read_seconds)?,
                        wave: args.optional(2, |arg| arg.choice("wave", &WAVES))?.unwrap_or(Wave::Square),
                    };
                    let options = SoundOptions { looping: None, ..args.get(3, SoundOptions::read)? };
                    start(context, |id| SoundCommand::Tone { id, tone, options })
                },
            ),
            ApiFunction::changes(
                "sound.volume(volume: number, bus?: string)",
                "Sets the volume of everything, or of the bus `\"music\"` or `\"effects\"`. The two multiply.",
                |context, args| {
                    let bus = args.optional(1, |bus| {
                        bus.choice("bus", &[("music", Bus::Music), ("effects", Bus::Effects)])
                    })?;
                    send(context, SoundCommand::Volume(bus.unwrap_or(Bus::All), args.get(0, read_volume)?))
                },
            ),
        ],
    }
}

fn send(context: &mut Context, command: SoundCommand) -> Result<Value> {
    context.outbox.play(command).map(Value::from)
}

fn start(context: &mut Context, command: impl FnOnce(i64) -> SoundCommand) -> Result<Value> {
    let id = context.sim.run.next_id();
    send(context, command(id)).map(|_| id.into())
}
