//! A simulation as a value that a step can leave behind, without a copy of it in each step.
//!
//! A version is an earlier copy and the inputs since. One simulation is changed in place, and serves whichever version
//! it has reached. After a seek or a failed step it is another's, and is made again from the copy.

use std::cell::RefCell;
use std::rc::Rc;

use super::plan::{Plan, Seen, plan};
use super::simulation::{Input, Output, Simulation};
use crate::assets::Assets;
use crate::base::math::vec2;
use crate::base::problem::Result;
use crate::value::{Arg, Key, Value};

/// A copy costs most of a step.
const STEPS_A_COPY: usize = 12;

#[derive(Clone, Default)]
struct Version {
    copy: Rc<Simulation>,
    inputs: Vec<Rc<Input>>,
}

struct Live {
    version: Rc<Version>,
    simulation: Simulation,
    seen: Seen,
}

#[derive(Clone, Default)]
pub struct Solver {
    version: Rc<Version>,
    live: Rc<RefCell<Option<Live>>>,
}

impl Solver {
    /// Roughly what keeping this costs when `kept` is kept already.
    pub fn weigh(&self, kept: Option<&Self>) -> usize {
        let edits: usize = self.version.inputs.iter().map(|input| 1 + input.edits.len()).sum();
        match kept.map(|kept| &kept.version) {
            Some(kept) if Rc::ptr_eq(kept, &self.version) => 0,
            Some(kept) if Rc::ptr_eq(&kept.copy, &self.version.copy) => edits * 300,
            _ => edits * 300 + self.version.copy.bytes(),
        }
    }

    pub fn checksum(&self) -> u64 {
        match self.live.borrow().as_ref().filter(|live| Rc::ptr_eq(&live.version, &self.version)) {
            Some(live) => live.simulation.checksum(),
            // Each of its inputs has been stepped before, so none fails.
            None => self.remake().map_or(0, |live| live.simulation.checksum()),
        }
    }

    /// Gives what to change in `space`: `{moved, joints, contacts, separations}`. `moved` has seven numbers for each
    /// body: its place from 0, and its motion. `joints` has pairs of a place and the fields to add.
    pub fn step(&mut self, space: Arg<'_>, dt: f64, assets: &Assets) -> Result<Value> {
        let live = self.live.take().filter(|live| Rc::ptr_eq(&live.version, &self.version));
        let is_remade = live.is_none() && !self.version.inputs.is_empty();
        let Live { mut simulation, seen, .. } = live.map_or_else(|| self.remake(), Ok)?;
        let Plan { input, joint_fields, mut seen } = plan(space, dt, &simulation, seen, assets)?;
        let mut output = Output::default();
        if !simulation.would_rest(&input) {
            // What had to be remade once is likely to be again, as under `--verify`.
            let mut version = if is_remade || self.version.inputs.len() >= STEPS_A_COPY {
                Version { copy: Rc::new(simulation.clone()), inputs: Vec::new() }
            } else {
                Version::clone(&self.version)
            };
            output = simulation.step(&input)?;
            version.inputs.push(Rc::new(input));
            self.version = Rc::new(version);
        }
        for (place, _) in &output.moved {
            (seen.bodies[*place], seen.list) = (None, None);
        }
        self.live.replace(Some(Live { version: self.version.clone(), simulation, seen }));
        Ok(changes(output, joint_fields))
    }

    fn remake(&self) -> Result<Live> {
        let mut simulation = Simulation::clone(&self.version.copy);
        for input in &self.version.inputs {
            simulation.step(input)?;
        }
        Ok(Live { version: self.version.clone(), simulation, seen: Seen::default() })
    }
}

fn changes(Output { moved, contacts, separations }: Output, joint_fields: Vec<(usize, Value)>) -> Value {
    let mut numbers = Vec::with_capacity(7 * moved.len());
    for (place, motion) in moved {
        numbers.push(Value::Int(place as i64));
        numbers.extend(motion.map(Value::Float));
    }
    let pair = |[a, b]: &[Key; 2]| [("a", a.to_value()), ("b", b.to_value())];
    let finite = |number: f32| Value::Float(if number.is_finite() { number.into() } else { 0.0 });
    let contacts = contacts.iter().map(|(ids, contact)| {
        let normal = if contact.normal.is_finite() {
            vec2(contact.normal.x, contact.normal.y)
        } else {
            vec2(0.0, 0.0)
        };
        let fields = [
            ("x", finite(contact.point.x)),
            ("y", finite(contact.point.y)),
            ("normal", normal.into()),
            ("impulse", finite(contact.impulse)),
        ];
        Value::map(pair(ids).into_iter().chain(fields))
    });
    Value::map([
        ("moved", Value::List(numbers.into())),
        (
            "joints",
            Value::list(
                joint_fields
                    .into_iter()
                    .map(|(place, fields)| Value::list([Value::Int(place as i64), fields])),
            ),
        ),
        ("contacts", Value::list(contacts)),
        ("separations", Value::list(separations.iter().map(|ids| Value::map(pair(ids))))),
    ])
}
