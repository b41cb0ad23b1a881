//! Numbering a frame's calls, so that a pixel can be traced to them and the frame built up one by one.

use super::Painter;

impl Painter {
    /// What is drawn from now on is this call's. 0 is nobody's.
    pub fn begin_call(&mut self, number: u32) {
        self.call = number;
        self.list.set_call(number);
    }

    /// After a handler: takes out what the calls after `last` drew, and says whether there were any.
    pub fn end_calls(&mut self, last: u32) -> bool {
        let has_later = self.call > last;
        if has_later {
            for list in self.layers.finished.iter_mut().map(|layer| &mut layer.list).chain([&mut self.list]) {
                list.batches.retain(|batch| batch.call <= last);
                list.close_batch();
            }
        }
        self.begin_call(0);
        has_later
    }
}
