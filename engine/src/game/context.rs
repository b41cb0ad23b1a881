//! What a script's API calls read and change.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::sound::SoundCommand;
use crate::assets::Assets;
use crate::base::limits::{
    self, CALLBACK_VALUES, EFFECTS_A_STEP, PRINTED_BYTES_A_STEP, SENT_BYTES_A_STEP, SOUND_CALLS_PER_STEP,
};
use crate::base::math::Vec2;
use crate::base::problem::{Problem, Result, nearest, quoted};
use crate::draw::Painter;
use crate::game::ScriptFunctions;
use crate::game::config::Config;
use crate::game::harness::Harness;
use crate::game::outbox::{Effect, Outbox};
use crate::kit::collide::Obstacles;
use crate::sim::bindings::Bindings;
use crate::sim::input::{Actions, InputState, Labels};
use crate::sim::random::Random;
use crate::sim::schedule::Callback;
use crate::sim::{CopyOnWrite, SimState};
use crate::value::{Arg, Code, Names, Stamped, Value, Watcher};

/// What the script is being called for, which decides the calls that it may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The top level of a file.
    Load,
    /// `init`, a step, `on_reload` or `on_quit`.
    Update,
    /// `draw` or `post_draw`.
    Draw,
    /// An expression from the console or `--control`.
    Eval,
}

pub struct Context {
    pub phase: Phase,
    pub config: Rc<Config>,
    /// A working copy. In `draw` its random stream is the drawing one.
    pub sim: SimState,
    pub outbox: Outbox,
    pub painter: Painter,
    pub assets: Rc<Assets>,
    /// What a timer or system may name.
    pub functions: Rc<ScriptFunctions>,
    /// What a world may name. It is empty until the game has loaded.
    pub names: Rc<Names>,
    pub labels: Rc<Labels>,
    pub obstacles: Stamped<Obstacles>,
    /// The actions in force, and the bindings that they were made from.
    rebound: Option<(Actions, CopyOnWrite<Bindings>)>,
    /// The tweens and sequences that the running handler has started.
    pub new_animations: Vec<i64>,
    /// What is wrong with the one that will get this id.
    pub refusal: Option<(i64, Problem)>,
    /// The saves that have been said to name missing code.
    pub unusable_saves: BTreeSet<String>,
    /// How far the camera is from its last step's place to this one's.
    pub camera_alpha: f64,
    /// Of a list in the game's language, for messages.
    pub first_index: i64,
    /// Only a test file has one.
    pub harness: Option<Rc<RefCell<dyn Harness>>>,
    /// Handlers called since `enter`.
    pub calls: u64,
    printed_bytes: usize,
    sent_bytes: usize,
}

pub type SharedContext = Rc<RefCell<Context>>;

impl Context {
    /// A context for loading a game.
    pub fn new(assets: Rc<Assets>) -> Self {
        let config = Config::new("");
        Self {
            phase: Phase::Load,
            sim: SimState::new(config.tick_rate, 0, CopyOnWrite::default()),
            config: Rc::new(config),
            outbox: Outbox::new(),
            painter: Painter::default(),
            assets,
            functions: Rc::default(),
            names: Rc::default(),
            labels: Rc::default(),
            obstacles: Stamped::new(Watcher::Obstacles),
            rebound: None,
            new_animations: Vec::new(),
            refusal: None,
            unusable_saves: BTreeSet::new(),
            camera_alpha: 1.0,
            first_index: 0,
            harness: None,
            calls: 0,
            printed_bytes: 0,
            sent_bytes: 0,
        }
    }

    /// Starts afresh from a copy of `sim`, so that a handler that fails leaves no trace.
    pub fn enter(&mut self, phase: Phase, sim: &SimState) {
        self.phase = phase;
        self.sim.copy_from(sim);
        if phase == Phase::Draw {
            self.sim.random = Random::for_drawing(sim.tick).into();
        }
        self.camera_alpha = 1.0;
        self.calls = 0;
        self.new_animations.clear();
        self.outbox.clear();
        (self.printed_bytes, self.sent_bytes) = (0, 0);
    }

    /// The input, and the actions in force.
    pub fn input(&mut self) -> (&mut CopyOnWrite<InputState>, &Actions) {
        let bindings = &self.sim.bindings;
        if bindings.0.is_empty() {
            return (&mut self.sim.input, &self.config.actions);
        }
        self.rebound.take_if(|(_, known)| !known.is_shared_with(bindings));
        let (actions, _) =
            self.rebound.get_or_insert_with(|| (bindings.over(&self.config.actions), bindings.clone()));
        (&mut self.sim.input, actions)
    }

    /// The id of a tween or sequence that is about to start.
    pub fn new_animation(&mut self) -> Result<i64> {
        let id = self.sim.run.next_id();
        if let Some((_, problem)) = self.refusal.as_ref().filter(|(refused, _)| *refused == id) {
            return Err(problem.clone());
        }
        self.new_animations.push(id);
        Ok(id)
    }

    pub fn take_outbox(&mut self) -> Outbox {
        (self.printed_bytes, self.sent_bytes) = (0, 0);
        self.outbox.extend(self.assets.take_warnings().into_iter().map(Effect::Warning));
        std::mem::take(&mut self.outbox)
    }

    pub fn print(&mut self, line: String) -> Result<()> {
        self.printed_bytes += line.len();
        limits::check_bytes("the text printed in one step", self.printed_bytes as u64, PRINTED_BYTES_A_STEP)
            .map_err(|problem| problem.hint("print less"))?;
        self.outbox.push(Effect::Print(line));
        self.check_outbox()
    }

    /// Queues an effect that holds about `bytes` of the script's data, which its own memory no longer bounds.
    pub fn send(&mut self, effect: Effect, bytes: usize) -> Result<()> {
        limits::check_bytes("the data sent in one step", (self.sent_bytes + bytes) as u64, SENT_BYTES_A_STEP)
            .map_err(|problem| problem.hint("send less, or over several steps"))?;
        self.sent_bytes += bytes;
        self.outbox.push(effect);
        Ok(())
    }

    /// Queues a sound for when the step has succeeded.
    pub fn play(&mut self, command: SoundCommand) -> Result<()> {
        let sounds = || self.outbox.iter().filter(|effect| matches!(effect, Effect::Sound(_))).count();
        if self.outbox.len() >= SOUND_CALLS_PER_STEP && sounds() >= SOUND_CALLS_PER_STEP {
            return Err(limits::exceeded("the number of `sound` calls in one step", SOUND_CALLS_PER_STEP)
                .hint("play one sound for many things that happen at once"));
        }
        self.outbox.push(Effect::Sound(command));
        Ok(())
    }

    pub fn check_outbox(&self) -> Result<()> {
        if self.outbox.len() > EFFECTS_A_STEP {
            return Err(limits::exceeded(
                "the number of prints, sounds, messages and saves in one step",
                EFFECTS_A_STEP,
            )
            .hint("look for a loop that never ends"));
        }
        Ok(())
    }

    /// The name of a function that a script passed or named. It is checked now, so that the error is at this call and
    /// not when the function is due.
    pub fn function_name(&self, function: Arg<'_>) -> Result<Arc<str>> {
        let name = match function {
            Arg::Code(Code::Pointer(name)) if let [a, b, ..] = self.functions_called(name)[..] => {
                return Err(Problem::new(format!(
                    "a function pointer is only a name, and this one may be `{a}` or `{b}`"
                ))
                .hint(format!("give the one that you mean in quotes, as \"{b}\"")));
            }
            Arg::Code(code) => {
                return self.names.name(code).cloned().ok_or_else(|| {
                    Problem::new(
                        "this function was made inside a handler, and so has no name to be stored by",
                    )
                    .hint("define it at the top level of a file, and pass what it needs as `data`")
                });
            }
            _ => function.text().map_err(|_| function.mismatch("a function, or the name of one"))?,
        };
        if self.functions.contains_key(name) {
            return Ok(name.into());
        }
        let problem = Problem::new(format!("there is no function named {}", quoted(name)));
        Err(match nearest(name, self.functions.keys().map(String::as_str)) {
            Some(near) => problem.hint(format!("did you mean \"{near}\"?")),
            None => problem.hint("pass the function itself, with no quotes. A name is a global function's, or a module's, as in \"enemies.add\""),
        })
    }

    fn functions_called(&self, name: &str) -> Vec<&str> {
        self.functions
            .keys()
            .map(String::as_str)
            .filter(|whole| whole.rsplit('.').next() == Some(name))
            .collect()
    }

    pub fn callback(&mut self, name: Arc<str>, data: Value) -> Result<Callback> {
        self.check_callback_room(&data)?;
        Ok(Callback { id: self.sim.run.next_id(), name, data })
    }

    /// This data lives outside the VM, so the script's memory does not bound it.
    fn check_callback_room(&self, data: &Value) -> Result<()> {
        // The limits on their number bound small ones, which are spared the sum.
        let is_small = data.size() <= CALLBACK_VALUES / limits::TIMERS as u64;
        let kept = self.sim.timers.all().chain(self.sim.systems.all()).map(|callback| &callback.data);
        if is_small || kept.chain([data]).map(Value::size).sum::<u64>() <= CALLBACK_VALUES {
            return Ok(());
        }
        Err(limits::exceeded("the data of all timers and systems", format_args!("{CALLBACK_VALUES} values"))
            .hint("keep it in the world, and pass an id"))
    }

    pub fn view_size(&self) -> Result<Vec2> {
        self.check_configured().map(|()| self.config.size())
    }

    /// Refuses to answer from the defaults what `config` may yet change.
    pub fn check_configured(&self) -> Result<()> {
        if self.phase == Phase::Load {
            return Err(Problem::new("it depends on `config`, which is read after the top level has run")
                .hint("call it inside a function, such as `init`"));
        }
        Ok(())
    }
}
