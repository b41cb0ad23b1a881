//! What a script's API calls read and change.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::actions::KnownActions;
use super::here::Here;
use super::listening::Asked;
use super::loaded::Loaded;
use super::new_animations::NewAnimations;
use crate::assets::Assets;
use crate::base::limits::{self, CALLBACK_VALUES};
use crate::base::math::{Rect, Vec2};
use crate::base::problem::{Problem, Result};
use crate::draw::Painter;
use crate::game::config::Config;
use crate::game::harness::Harness;
use crate::game::outbox::{Effect, Outbox, Outgoing};
use crate::kit::collide::Obstacles;
use crate::sim::bindings::Bindings;
use crate::sim::input::{Actions, InputState, Labels};
use crate::sim::random::Random;
use crate::sim::schedule::{Callback, TOLERANCE};
use crate::sim::{CopyOnWrite, SimState};
use crate::value::{Stamped, Value, Watch};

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
    pub outbox: Outgoing,
    pub painter: Painter,
    pub assets: Rc<Assets>,
    pub loaded: Loaded,
    pub labels: Rc<Labels>,
    pub here: Rc<Here>,
    pub obstacles: Stamped<Obstacles>,
    #[cfg(feature = "physics")]
    pub physics: crate::kit::physics::Cache,
    /// Whether `physics.step` has been called. No script can tell.
    pub uses_physics: bool,
    /// The actions in force, and the bindings that they were made from.
    rebound: Option<(Actions, CopyOnWrite<Bindings>)>,
    pub(super) known_actions: KnownActions,
    pub calls: Calls,
    pub asked: Asked,
    /// The saves that have been said to name missing code.
    pub unusable_saves: BTreeSet<String>,
    /// Only a test file has one.
    pub harness: Option<Rc<RefCell<dyn Harness>>>,
}

/// The calls of one step or one frame.
#[derive(Default)]
pub struct Calls {
    /// Handlers called so far.
    pub count: u64,
    /// When the running timer or callback was due, on the clock that timers go by.
    pub(super) due: Option<f64>,
    pub(super) new_animations: NewAnimations,
    /// Those that the running handler has given to timers and the like, each with its token.
    pub new_closures: Vec<(Arc<str>, Rc<dyn Any>)>,
    /// While drawing smoothly: how far the camera is from its last step's place to this one's.
    pub(super) camera_alpha: Option<f64>,
    /// What `camera` calls act on, until the running handler ends.
    pub camera: Option<Selected>,
    /// Whose input the running handler is for.
    pub player: Option<u8>,
    /// What is changing the world, unless that is an ordinary handler.
    pub starter: Option<Starter>,
    /// The scene that owns what the running handler starts.
    pub scene: Option<i64>,
    /// The `count` of the last that asked for a change of scene.
    pub last_to_change_scene: u64,
    pub(super) has_used_a_menu: bool,
}

impl Calls {
    /// `scene` is the one that started it.
    pub(super) fn work_for(&mut self, starter: Starter, scene: Option<i64>) {
        (self.starter, self.scene) = (Some(starter), scene);
    }
}

/// Each with its id.
#[derive(Clone, Copy)]
pub enum Starter {
    Timer(i64),
    System(i64),
    Tween(i64),
    Sequence(i64),
    /// A `set` event.
    Input,
}

#[derive(Clone, Copy)]
pub struct Selected {
    /// `None` for the common camera.
    pub player: Option<u8>,
    /// The part of the screen that it is drawn in, unless that is all of it.
    pub area: Option<Rect>,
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
            outbox: Outgoing::default(),
            painter: Painter::default(),
            assets,
            loaded: Loaded::default(),
            labels: Rc::default(),
            here: Rc::default(),
            obstacles: Stamped::new(Watch::Obstacles),
            #[cfg(feature = "physics")]
            physics: Default::default(),
            uses_physics: false,
            rebound: None,
            known_actions: KnownActions::default(),
            calls: Calls::default(),
            asked: Asked::default(),
            unusable_saves: BTreeSet::new(),
            harness: None,
        }
    }

    /// Starts afresh from a copy of `sim`, so that a handler that fails leaves no trace.
    pub fn enter(&mut self, phase: Phase, sim: &SimState) {
        self.phase = phase;
        self.sim.copy_from(sim);
        if phase == Phase::Draw {
            self.sim.random = Random::for_drawing(sim.tick).into();
        }
        let Calls {
            count,
            due,
            new_animations,
            camera_alpha,
            camera,
            player,
            new_closures,
            starter,
            scene,
            last_to_change_scene,
            has_used_a_menu,
        } = &mut self.calls;
        (*count, *due, *camera_alpha, *camera, *player, *starter) = (0, None, None, None, None, None);
        (*scene, *last_to_change_scene, *has_used_a_menu) = (None, 0, false);
        new_animations.clear();
        new_closures.clear();
        self.outbox.take();
    }

    pub fn camera_alpha(&self) -> f64 {
        self.calls.camera_alpha.unwrap_or(1.0)
    }

    /// The player whose camera a frame starts with.
    pub fn first_here(&self) -> Option<u8> {
        self.here.first(&self.sim.players)
    }

    /// Unless the handler has chosen, it is the frame's camera in drawing, and elsewhere the common one.
    pub fn selected_camera(&self) -> Selected {
        self.calls.camera.unwrap_or_else(|| Selected {
            player: if self.phase == Phase::Draw { self.first_here() } else { None },
            area: None,
        })
    }

    /// The common input, and the actions in force.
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
        self.calls.new_animations.add(self.sim.run.next_id())
    }

    /// When a timer, tween or sequence that starts now counts from. In a callback that is when it was due, so that a chain
    /// of them keeps time. A chain that is quicker than the steps falls no more than one behind.
    pub fn start_time(&self) -> f64 {
        let (now, dt) = (self.time_for(self.calls.scene), self.sim.clock.dt());
        self.calls.due.filter(|due| *due < now - TOLERANCE).map_or(now, |due| due.max(now - dt))
    }

    /// The time by which the timers of this scene go.
    pub fn time_for(&self, owner: Option<i64>) -> f64 {
        self.sim.scenes.held_since(owner).unwrap_or_else(|| self.sim.clock.steady_seconds())
    }

    pub fn take_outbox(&mut self) -> Outbox {
        self.outbox.effects.extend(self.assets.take_warnings().into_iter().map(Effect::Warning));
        self.outbox.take()
    }

    pub fn callback(&mut self, name: Arc<str>, data: Value) -> Result<Callback> {
        self.check_callback_room(&data)?;
        Ok(Callback { id: self.sim.run.next_id(), name, data, scene: self.calls.scene })
    }

    /// This data lives outside the VM, so the script's memory does not bound it.
    pub fn check_callback_room(&self, data: &Value) -> Result<()> {
        // The limits on their number bound small ones, which are spared the sum.
        let is_small = data.size() <= CALLBACK_VALUES / limits::TIMERS as u64;
        let kept = self.sim.timers.all().chain(self.sim.systems.all()).map(|callback| &callback.data);
        let kept = kept.chain(self.sim.tweens.0.iter().map(|tween| &tween.data));
        let kept = kept.chain(self.sim.scenes.waiting.iter().map(|change| &change.data));
        if is_small || kept.chain([data]).map(Value::size).sum::<u64>() <= CALLBACK_VALUES {
            return Ok(());
        }
        Err(limits::exceeded(
            "the data of all timers, systems and tweens",
            format_args!("{CALLBACK_VALUES} values"),
        )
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
