//! Comparing every machine's world at every tick. A real room can afford that only now and then.

use std::collections::BTreeMap;

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::Variable;
use gamehost_engine::online::{Side, difference};
use gamehost_engine::timeline::Session;
use gamehost_engine::value::Value;

struct Seen {
    place: String,
    world: Value,
    state: BTreeMap<String, u64>,
    /// Top-level variables that its handlers had changed.
    hidden: Vec<Variable>,
}

/// By tick, what the first machine to run it had.
#[derive(Default)]
pub struct Agreement(BTreeMap<u64, Seen>);

impl Agreement {
    /// `place` is as in "at the host". It fails if another had something else at the session's tick.
    pub fn add(&mut self, session: &Session, place: &str) -> Result<(), Fault> {
        let (tick, game) = (session.tick(), session.game());
        let ours = Seen {
            place: place.to_owned(),
            world: session.world()?,
            state: session.now().sim.hashes(),
            hidden: game.hidden_variables(),
        };
        let Some(first) = self.0.get(&tick) else {
            self.0.insert(tick, ours);
            return Ok(());
        };
        let sides = [first, &ours].map(|it| Side { place: &it.place, world: &it.world, state: &it.state });
        let Some(difference) = difference(sides, game.language().first_index) else { return Ok(()) };
        let message = format!("two machines parted at tick {tick}: {difference}");
        let why = "each machine draws for its own players, and runs steps that it then takes back";
        Err(match first.hidden.first().or(ours.hidden.first()) {
            Some(variable) => {
                let problem = Problem::new(format!(
                    "{message}. A handler changes `{}`, outside the world",
                    variable.whole_path()
                ));
                game.assets().fault(&variable.place, problem.hint(format!("keep that in the world: {why}")))
            }
            None => game.blame(
                "tick",
                Problem::new(message).hint(format!("look for state outside the world: {why}")),
            ),
        })
    }

    pub fn forget_through(&mut self, tick: u64) {
        self.0 = self.0.split_off(&(tick + 1));
    }
}
