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
        functions: vec![
            ApiFunction::changes("app.restart(data?: any)", |context, args| {
                context.sim.run.restart = Some([args.value(0, &context.loaded.names)?]);
                Ok(Value::Nil)
            }),
            ApiFunction::changes("app.quit()", |context, _| {
                context.sim.run.stopped = true;
                Ok(Value::Nil)
            }),
            ApiFunction::changes("app.send(message: any)", |context, args| {
                let message = args.data(0)?;
                let bytes = message.json_length(MESSAGE_BYTES).ok_or_else(limits::message_too_large)?;
                context.outbox.send(Effect::Message(message), bytes).map(Value::from)
            }),
            ApiFunction::changes("app.set_fps(fps: integer)", |context, args| {
                ask_for(context, Effect::SetFps(args.get(0, |fps| fps.integer_between(0, MOST_FPS))? as u32))
            }),
            ApiFunction::changes("app.set_fullscreen(on: boolean)", |context, args| {
                ask_for(context, Effect::SetFullscreen(args.get(0, Arg::boolean)?))
            }),
            ApiFunction::changes("app.show_cursor(on: boolean)", |context, args| {
                ask_for(context, Effect::ShowCursor(args.get(0, Arg::boolean)?))
            }),
            ApiFunction::changes("app.pause_menu()", |context, _| match context.config.pause_menu {
                Some(_) => ask_for(context, Effect::OpenPauseMenu),
                None => Err(Problem::new("the game has no pause menu")
                    .hint("add `pause_menu = true` to its `config`")),
            }),
            ApiFunction::changes("app.host()", |context, _| {
                ask_for(context, Effect::Room(RoomRequest::Host))
            }),
            ApiFunction::changes("app.join(link: string)", |context, args| {
                let link = shortened(args.text(0)?, limits::PATH_BYTES);
                ask_for(context, Effect::Room(RoomRequest::Join(link)))
            }),
            ApiFunction::changes("app.leave(player?: integer)", |context, args| {
                let player = args.get(0, |arg| context.player(arg))?.or(context.calls.player);
                ask_for(context, Effect::Room(RoomRequest::Leave(player)))
            }),
            ApiFunction::draws("app.room() -> any", |context, _| {
                Ok(context.here.room.as_ref().map_or(Value::Nil, room))
            })
            .differing_by_machine(),
        ],
    }
}
