//! Music as a stream for kira.

use std::convert::Infallible;

use gamehost_engine::assets::{Looping, Music};
use kira::Frame;
use kira::sound::streaming::{Decoder, StreamingSoundData};

pub fn stream(music: &Music) -> StreamingSoundData<Infallible> {
    StreamingSoundData::from_decoder(Endless(music.rate, music.looping()))
}

struct Endless(u32, Looping);

impl Decoder for Endless {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.0
    }

    fn num_frames(&self) -> usize {
        usize::MAX
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        Ok(self.1.decode())
    }

    /// kira asks only for the start, before the first `decode`.
    fn seek(&mut self, _: usize) -> Result<usize, Infallible> {
        Ok(0)
    }
}
