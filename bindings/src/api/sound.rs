//! Sound effects, music, tones and filters.

use gamehost_engine::assets::Music;
use gamehost_engine::assets::synth::Recipe;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::game::sound::{
    BUSES, Bus, Filter, MusicOptions, Playable, SoundCommand, SoundOptions, Tone, WAVES, Wave, read_seconds,
    read_volume,
};
use gamehost_engine::sim::beat::Beat;
use gamehost_engine::value::{Arg, Value};

use super::args::Args;
use super::{ApiFunction, Area};

pub fn sound() -> Area {
    Area {
        title: "Sound",
        functions: vec![
            ApiFunction::changes(
                "sound.play(sound: string|map|list, options?: map) -> integer",
                |context, args| {
                    let sound = file_or_data(args, |arg| Playable::read(arg, &context.assets))?;
                    context.play(sound, args.get(1, SoundOptions::read)?).map(Value::from)
                },
            ),
            ApiFunction::reads("sound.recipe(recipe: map|list) -> map", |_, args| {
                Ok(args.get(0, Recipe::read)?.to_value())
            }),
            ApiFunction::changes("sound.set(id: integer, options: map)", |context, args| {
                let (id, options) = (args.get(0, Arg::integer)?, args.get(1, SoundOptions::read)?);
                let options = context.placed(options, &context.sim);
                send(context, SoundCommand::Set { id, options })
            }),
            ApiFunction::changes("sound.stop(id: integer)", |context, args| {
                send(context, SoundCommand::Stop { id: args.get(0, Arg::integer)? })
            }),
            ApiFunction::changes("sound.music(music: string|map, options?: map)", |context, args| {
                let options = args.get(1, MusicOptions::read)?;
                let music = file_or_data(args, |arg| {
                    Music::read(arg, options.tempo, &context.assets).map_err(|problem| match arg {
                        Arg::Text(notes) if notes.contains(' ') && !notes.contains('.') => {
                            problem.hint("to play notes, give a song: a map whose `tracks` each have `notes`")
                        }
                        _ => problem,
                    })
                })?;
                context.play_music(music, options).map(Value::from)
            }),
            ApiFunction::reads("sound.beat() -> number", |context, _| Ok(context.sim.beat.beats().into())),
            ApiFunction::changes("sound.pause_music(on: boolean)", |context, args| {
                let is_paused = args.get(0, Arg::boolean)?;
                Beat::pause(&mut context.sim.beat, is_paused);
                send(context, SoundCommand::PauseMusic(is_paused))
            }),
            ApiFunction::changes("sound.stop_music(fade?: number)", |context, args| {
                let fade = args.optional(0, read_seconds)?.unwrap_or(0.0);
                Beat::stop(&mut context.sim.beat);
                send(context, SoundCommand::StopMusic { fade })
            }),
            ApiFunction::changes(
                "sound.tone(hz: number, seconds: number, wave?: string, options?: map) -> integer",
                |context, args| {
                    let tone = Tone {
                        hertz: args.get(0, |arg| arg.between(1.0, 20_000.0))?,
                        seconds: args.get(1, read_seconds)?,
                        wave: args.optional(2, |arg| arg.choice("wave", &WAVES))?.unwrap_or(Wave::Square),
                    };
                    let options = SoundOptions { looping: None, ..args.get(3, SoundOptions::read)? };
                    let (id, options) = (context.sim.run.next_id(), context.placed(options, &context.sim));
                    send(context, SoundCommand::Tone { id, tone, options }).map(|_| id.into())
                },
            ),
            ApiFunction::changes("sound.volume(volume: number, bus?: string)", |context, args| {
                let bus = args.optional(1, |bus| bus.choice("bus", &BUSES))?;
                send(context, SoundCommand::Volume(bus.unwrap_or(Bus::All), args.get(0, read_volume)?))
            }),
            ApiFunction::changes("sound.filter(bus: string, filter?: map)", |context, args| {
                let bus = args.get(0, |bus| bus.choice("bus", &BUSES))?;
                send(context, SoundCommand::Filter(bus, args.get(1, Filter::read)?))
            }),
        ],
    }
}

fn send(context: &mut Context, command: SoundCommand) -> Result<Value> {
    context.outbox.play(command).map(Value::from)
}

/// Reads the first argument. A file's problem names the file, which says more than the argument's name.
fn file_or_data<T>(args: Args<'_>, read: impl FnOnce(Arg<'_>) -> Result<T>) -> Result<T> {
    match args.get(0, Ok)? {
        path @ Arg::Text(_) => read(path),
        _ => args.get(0, read),
    }
}
