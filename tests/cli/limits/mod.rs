//! Past a limit, a script gets an error that names it, and the host neither hangs nor runs out of memory.

mod memory;
mod paths;
mod sizes;
mod time;

use crate::support::{Outcome, Sandbox};

/// 6 GiB of address space and two minutes of a core, so that a limit that breaks fails its test and not the machine.
const CAPS: &str = "ulimit -v 6291456; ulimit -t 120";
const QUICKLY: &str = "--ticks 1 --timeout-ms 50";
const UNTIMED: &str = "--ticks 1 --timeout-ms 0";

fn capped(sandbox: &Sandbox, args: &str) -> Outcome {
    Outcome::of(&mut if cfg!(target_os = "linux") {
        sandbox.command_after(CAPS, args)
    } else {
        sandbox.command(args)
    })
}

/// `top` is on line 1, `tick`'s body on line 3, and `draw`'s on line 5.
#[derive(Default)]
struct Game<'a> {
    top: &'a str,
    tick: &'a str,
    draw: &'a str,
}

fn ticking(tick: &str) -> Game<'_> {
    Game { tick, ..Game::default() }
}

fn drawing(draw: &str) -> Game<'_> {
    Game { draw, ..Game::default() }
}

fn starting(top: &str) -> Game<'_> {
    Game { top, ..Game::default() }
}

impl Game<'_> {
    fn run_in(&self, sandbox: &Sandbox, language: &str, flags: &str) -> Outcome {
        let Self { top, tick, draw } = self;
        let source = match language {
            "lua" => format!(
                "{top}\nfunction init() return {{}} end\nfunction tick(world) {tick} return world end\n\n\
                 function draw() {draw} end"
            ),
            _ => format!(
                "{top}\nfn init() {{ [] }}\nfn tick(world) {{ {tick} world }}\n\nfn draw() {{ {draw} }}"
            ),
        };
        println!("{}", source.chars().take(400).collect::<String>());
        sandbox.write(&format!("game/main.{language}"), source);
        capped(sandbox, &format!("run game/main.{language} --headless {flags}"))
    }

    #[track_caller]
    fn is_refused(&self, language: &str, flags: &str, message: &str) {
        let outcome = self.run_in(&Sandbox::new(), language, flags).exits(1).says(message);
        assert!(outcome.stderr.starts_with(&format!("game/main.{language}:")), "{}", outcome.stderr);
    }
}

#[track_caller]
fn both_refused([lua, rhai]: [Game<'_>; 2], flags: &str, message: &str) {
    lua.is_refused("lua", flags, message);
    rhai.is_refused("rhai", flags, message);
}
