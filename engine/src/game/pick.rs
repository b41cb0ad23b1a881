//! Which call drew what. The frame is drawn again with a probe, which numbers its calls for the painter.

use std::cell::RefCell;
use std::rc::Rc;

use super::probe::{ApiCall, Listener, Probe};
use super::{GameCode, Moment};
use crate::base::fault::{Call, Fault};
use crate::base::problem::Problem;
use crate::draw::Rasterizer;

#[derive(Clone)]
pub struct DrawCall {
    /// Its place among the frame's, from 1.
    pub number: u32,
    /// Ours, such as `gfx.rect`.
    pub function: &'static str,
    /// Innermost first.
    pub calls: Vec<Call>,
}

#[derive(Default)]
struct Counter(Vec<DrawCall>);

impl Listener for Counter {
    fn api_call(&mut self, probe: &Probe, call: &ApiCall<'_>) {
        if call.draws {
            let number = self.0.len() as u32 + 1;
            probe.with_context(|context| context.painter.begin_call(number));
            self.0.push(DrawCall { number, function: call.name, calls: probe.calls() });
        }
    }
}

impl GameCode {
    /// As `draw`, but with only what the calls up to `last` have drawn. Gives every call that it ran.
    pub fn draw_up_to(&self, at: &Moment, scale: f32, last: u32) -> Result<Vec<DrawCall>, Fault> {
        let counter = Rc::<RefCell<Counter>>::default();
        let _probing = self.attach(&Probe::new(counter.clone(), None));
        self.draw_calls(at, 0.0, scale, last)?;
        Ok(counter.take().0)
    }

    /// Those of a frame's calls that draw something, in order.
    pub fn draw_calls_of(&self, at: &Moment) -> Result<Vec<DrawCall>, Fault> {
        let mut calls = self.draw_up_to(at, 1.0, u32::MAX)?;
        let drawn = self.painter().frame().calls();
        calls.retain(|call| drawn.binary_search(&call.number).is_ok());
        Ok(calls)
    }

    /// What drew a logical pixel, topmost first.
    pub fn pick(&self, at: &Moment, x: f64, y: f64) -> Result<Vec<DrawCall>, Fault> {
        let (width, height) = (self.config.width, self.config.height);
        if !(0.0..f64::from(width)).contains(&x) || !(0.0..f64::from(height)).contains(&y) {
            let hint = format!("x goes from 0 to {}, and y from 0 to {}", width - 1, height - 1);
            return Err(Fault::usage(Problem::new(format!("{x}, {y} is outside the picture")).hint(hint)));
        }
        let calls = self.draw_up_to(at, 1.0, u32::MAX)?;
        let numbers = Rasterizer::default().pick(&self.painter().frame(), [x as i32, y as i32]);
        Ok(numbers.into_iter().filter_map(|number| calls.get(number as usize - 1).cloned()).collect())
    }
}
