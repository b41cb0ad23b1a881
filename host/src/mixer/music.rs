//! Music, decoded as it is mixed. kira's own streams decode on a thread, which a caller that mixes ahead would outrun,
//! and which would outlive the game.

use std::convert::Infallible;

use gamehost_engine::assets::{Looping, Music};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};

pub struct Stream {
    music: Looping,
    rate: f64,
    decoded: std::vec::IntoIter<Frame>,
    /// The frames round the position, which is between the second and the third.
    window: [Frame; 4],
    position: f64,
}

impl Stream {
    pub fn new(music: &Music) -> Self {
        let (music, rate) = (music.looping(), music.rate.into());
        let mut stream =
            Self { music, rate, decoded: Vec::new().into_iter(), window: [Frame::ZERO; 4], position: 3.0 };
        stream.catch_up();
        stream
    }

    /// With frames that are `dt` seconds apart.
    pub fn fill(&mut self, out: &mut [Frame], dt: f64) {
        for frame in out {
            let [previous, current, next, after] = self.window;
            *frame = interpolate_frame(previous, current, next, after, self.position as f32);
            self.position += self.rate * dt;
            self.catch_up();
        }
    }

    fn catch_up(&mut self) {
        while self.position >= 1.0 {
            if self.decoded.len() == 0 {
                self.decoded = self.music.decode().into_iter();
            }
            self.window.rotate_left(1);
            self.window[3] = self.decoded.next().unwrap_or(Frame::ZERO);
            self.position -= 1.0;
        }
    }
}

impl Sound for Stream {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info<'_>) {
        self.fill(out, dt);
    }

    fn finished(&self) -> bool {
        false
    }
}

impl SoundData for Stream {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
