//! Restarting, quitting, messages, rooms and the window.

use gamehost_engine::base::limits::{self, MESSAGE_BYTES};
use gamehost_engine::base::problem::{Problem, Result, shortened};
use gamehost_engine::game::RoomInfo;
use gamehost_engine::game::config::MOST_FPS;
use gamehost_engine::game::context::Context;
use gamehost_engine::game::outbox::{Effect, RoomRequest};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

fn ask_for(context: &mut Context, effect: Effect) -> Result<Value> {
    context.outbox.push(effect);
    Ok(Value::Nil)
}

fn room(RoomInfo { status, code, link, error }: &RoomInfo) -> Value {
    let known = [("code", code), ("link", link), ("error", error)].into_iter();
    let known = known.filter_map(|(name, text)| Some((name, Value::from(text.as_deref()?))));
    Value::map([("status", Value::from(*status))].into_iter().chain(known))
}

pub fn app() -> Area {
    Area {
        title: "App",
        doc: "",
        functions: vec![
            ApiFunction::changes(
                "app.restart(data?: any)",
                "After this step: puts the clock back as it began, clears scenes, menus, timers, systems, tweens, sequences, camera and effects, and calls \
                 `init(data)`. `rand` goes on, and so do bindings.",
                |context, args| {
                    context.sim.run.restart = Some([args.value(0, &context.loaded.names)?]);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes("app.quit()", "Ends the run after this step.", |context, _| {
                context.sim.run.stopped = true;
                Ok(Value::Nil)
            }),
            ApiFunction::changes(
                "app.send(message: any)",
                "Sends plain data to the program, page or driver around the game: once, when the step first succeeds.",
                |context, args| {
                    let message = args.data(0)?;
                    let bytes = message.json_length(MESSAGE_BYTES).ok_or_else(limits::message_too_large)?;
                    context.outbox.send(Effect::Message(message), bytes).map(Value::from)
                },
            ),
            ApiFunction::changes(
                "app.set_fps(fps: integer)",
                "Caps the frame rate. 0 is no cap and no vsync.",
                |context, args| {
                    ask_for(
                        context,
                        Effect::SetFps(args.get(0, |fps| fps.integer_between(0, MOST_FPS))? as u32),
                    )
                },
            ),
            ApiFunction::changes(
                "app.set_fullscreen(on: boolean)",
                "Fills the screen, or goes back to a window.",
                |context, args| ask_for(context, Effect::SetFullscreen(args.get(0, Arg::boolean)?)),
            ),
            ApiFunction::changes(
                "app.show_cursor(on: boolean)",
                "Shows or hides the pointer.",
                |context, args| ask_for(context, Effect::ShowCursor(args.get(0, Arg::boolean)?)),
            ),
            ApiFunction::changes(
                "app.pause_menu()",
                "Opens the [pause menu](menus.md#the-pause-menu), as a title's Options button might. Online it opens for \
                 whoever pressed something in this step.",
                |context, _| match context.config.pause_menu {
                    Some(_) => ask_for(context, Effect::OpenPauseMenu),
                    None => Err(Problem::new("the game has no pause menu").hint("add `pause_menu = true` to its `config`")),
                },
            ),
            ApiFunction::changes(
                "app.host()",
                "Opens a [room](online.md) for this game as it is now. `app.room()` then has its link.",
                |context, _| ask_for(context, Effect::Room(RoomRequest::Host)),
            ),
            ApiFunction::changes(
                "app.join(link: string)",
                "Joins a room by its link or its code. The room's world takes the place of this one once it arrives.",
                |context, args| {
                    let link = shortened(args.text(0)?, limits::PATH_BYTES);
                    ask_for(context, Effect::Room(RoomRequest::Join(link)))
                },
            ),
            ApiFunction::changes(
                "app.leave(player?: integer)",
                "Takes a player's machine out of its room. With no `player`, it is the one whose input is being handled, \
                 or else whoever pressed something in this step, or else everyone.",
                |context, args| {
                    let player = args.get(0, |arg| context.player(arg))?.or(context.calls.player);
                    ask_for(context, Effect::Room(RoomRequest::Leave(player)))
                },
            ),
            ApiFunction::draws(
                "app.room() -> any",
                "Nothing offline, or this machine's `status`, `code`, `link` and `error`. The status is `\"connecting\"`, \
                 `\"waiting\"`, `\"playing\"`, `\"watching\"`, `\"paused\"`, `\"reconnecting\"` or `\"failed\"`.",
                |context, _| Ok(context.here.room.as_ref().map_or(Value::Nil, room)),
            )
            .differing_by_machine(),
        ],
    }
}
