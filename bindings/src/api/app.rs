//! Restarting, quitting and the window.

use gamehost_engine::base::problem::Result;
use gamehost_engine::game::config::MOST_FPS;
use gamehost_engine::game::context::Context;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

fn send(context: &mut Context, effect: Effect) -> Result<Value> {
    context.outbox.push(effect);
    Ok(Value::Nil)
}

pub fn app() -> Area {
    Area {
        title: "App",
        doc: "",
        functions: vec![
            ApiFunction::changes(
                "app.restart(data?: any)",
                "After this step: puts the clock back as it began, clears timers, systems, camera and effects, and calls \
                 `init(data)`. `rand` goes on.",
                |context, args| {
                    context.sim.run.restart = Some([args.data(0)?]);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes("app.quit()", "Ends the run after this step.", |context, _| {
                context.sim.run.stopped = true;
                Ok(Value::Nil)
            }),
            ApiFunction::changes(
                "app.set_fps(fps: integer)",
                "Caps the frame rate. 0 is no cap and no vsync.",
                |context, args| {
                    send(context, Effect::SetFps(args.get(0, |fps| fps.integer_between(0, MOST_FPS))? as u32))
                },
            ),
            ApiFunction::changes(
                "app.set_fullscreen(on: boolean)",
                "Fills the screen, or goes back to a window.",
                |context, args| send(context, Effect::SetFullscreen(args.get(0, Arg::boolean)?)),
            ),
            ApiFunction::changes(
                "app.show_cursor(on: boolean)",
                "Shows or hides the pointer.",
                |context, args| send(context, Effect::ShowCursor(args.get(0, Arg::boolean)?)),
            ),
        ],
    }
}
