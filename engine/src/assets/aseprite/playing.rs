//! Which frame a tag shows when: its direction, its Repeat, and those of the tags inside it.

use super::{Aseprite, Direction, Tag, frame_number};
use crate::base::limits::{TAG_DEPTH, TAG_FRAMES, check_count};
use crate::base::problem::{Problem, Result, quoted};
use crate::base::sort;

/// Frames, played in a direction.
#[derive(Clone, Copy)]
struct Playback<'a> {
    /// All of the sheet's, if it is `None`.
    frames: Option<&'a [usize]>,
    count: usize,
    direction: Direction,
}

impl Playback<'_> {
    /// A ping-pong shows each end once.
    fn bounces(&self) -> bool {
        self.count > 1 && matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse)
    }

    /// The steps of one loop.
    fn cycle(&self) -> usize {
        if self.bounces() { (self.count - 1) * 2 } else { self.count }
    }

    /// The steps that a Repeat of `times` takes. Each way of a ping-pong is one time.
    fn steps(&self, times: u16) -> u64 {
        let (count, times) = (self.count as u64, u64::from(times));
        if self.bounces() { 1 + (count - 1) * times } else { count * times }
    }

    fn frame(&self, step: u64) -> usize {
        let (step, last) = ((step % self.cycle() as u64) as usize, self.count - 1);
        let step = if step > last { last * 2 - step } else { step };
        let is_reversed = matches!(self.direction, Direction::Reverse | Direction::PingpongReverse);
        let place = if is_reversed { last - step } else { step };
        self.frames.map_or(place, |frames| frames[place])
    }
}

impl Aseprite {
    fn tag(&self, name: &str) -> Result<&Tag> {
        self.tags.iter().find(|tag| tag.name == name).ok_or_else(|| {
            let problem = Problem::unknown("animation tag", name, self.tags.iter().map(|tag| &tag.name));
            problem.or_hint("tag the frames in Aseprite, and tick Tags under Meta when you export")
        })
    }

    /// Of `tag` or of the whole sheet, and its Repeat if it has one.
    fn playback(&self, tag: Option<&str>) -> Result<(Playback<'_>, Option<u16>)> {
        let Some(name) = tag else {
            return Ok((
                Playback { frames: None, count: self.frames.len(), direction: Direction::Forward },
                None,
            ));
        };
        let tag = self.tag(name)?;
        let frames = tag.played.get_or_init(|| self.with_inner_tags(&self.frames_of(tag)?, 0));
        let frames = frames.as_deref().map_err(Problem::clone)?;
        let playback = Playback { frames: Some(frames), count: frames.len(), direction: tag.direction };
        Ok((playback, Some(tag.repeat).filter(|times| *times > 0)))
    }

    /// The sheet's frames that `tag` covers, in order.
    fn frames_of(&self, tag: &Tag) -> Result<Vec<usize>> {
        let Tag { name, from, to, .. } = tag;
        if let Some(doubt) = &self.doubt {
            return Err(doubt.clone().within(format_args!("the tag {}", quoted(name))));
        }
        let is_inside = |place: &usize| (from..=to).contains(&&self.frames[*place].number);
        let mut frames: Vec<_> = tag.own.clone().unwrap_or(0..self.frames.len()).filter(is_inside).collect();
        sort::by_key(&mut frames, |place| self.frames[*place].number);
        frames.dedup_by_key(|place| self.frames[*place].number);
        let last = self.frames.iter().map(|frame| frame.number).max().unwrap_or(0);
        let lack = match frames.len() {
            count if count > to.saturating_sub(*from) => return Ok(frames),
            _ if *to > last => format!("the last frame is {last}"),
            0 => "the sheet has none of them".to_owned(),
            count => format!("the sheet has only {count} of them"),
        };
        Err(Problem::new(format!("the tag {} runs from frame {from} to {to}, but {lack}", quoted(name)))
            .hint("export it with Frames set to All frames, and Ignore Empty unticked"))
    }

    /// A tag's `frames`, with each shorter tag among them that has a Repeat played out.
    fn with_inner_tags(&self, frames: &[usize], depth: u64) -> Result<Vec<usize>> {
        check_count("the depth of repeating tags inside tags", depth, TAG_DEPTH)?;
        let (mut played, mut rest) = (Vec::new(), frames);
        while let Some(&first) = rest.first() {
            let is_inner = |tag: &&Tag| {
                let span = tag.to.checked_sub(tag.from);
                tag.repeat > 0
                    && tag.from == self.frames[first].number
                    && span.is_some_and(|span| span < rest.len().min(frames.len() - 1))
            };
            let Some(tag) = self.tags.iter().filter(is_inner).max_by_key(|tag| tag.to) else {
                played.push(first);
                rest = &rest[1..];
                continue;
            };
            let (own, after) = rest.split_at(tag.to - tag.from + 1);
            let own = self.with_inner_tags(own, depth + 1)?;
            let inner = Playback { frames: Some(&own), count: own.len(), direction: tag.direction };
            let steps = inner.steps(tag.repeat);
            check_count(
                "the number of frames that a tag's inner tags play",
                played.len() as u64 + steps,
                TAG_FRAMES,
            )?;
            played.extend((0..steps).map(|step| inner.frame(step)));
            rest = after;
        }
        Ok(played)
    }

    /// The frames of one loop of `tag`, or of the whole sheet.
    pub fn sequence(&self, tag: Option<&str>) -> Result<impl Iterator<Item = usize> + use<'_>> {
        let (playback, _) = self.playback(tag)?;
        Ok((0..playback.cycle() as u64).map(move |step| playback.frame(step)))
    }

    /// That the first `steps` take.
    fn milliseconds(&self, playback: Playback<'_>, steps: u64) -> f64 {
        let first = |steps| {
            (0..steps).map(|step| f64::from(self.frames[playback.frame(step)].milliseconds)).sum::<f64>()
        };
        let cycle = playback.cycle() as u64;
        (steps / cycle) as f64 * first(cycle) + first(steps % cycle)
    }

    /// The seconds until a tag with a Repeat ends, or that one loop of any other takes.
    pub fn length(&self, tag: Option<&str>) -> Result<f64> {
        let (playback, repeat) = self.playback(tag)?;
        let steps = repeat.map_or(playback.cycle() as u64, |times| playback.steps(times));
        Ok(self.milliseconds(playback, steps) / 1000.0)
    }

    /// The sheet's frame that shows `seconds` into `tag`. With a Repeat or with `once`, it ends, and its last frame stays.
    pub fn frame_at(&self, tag: Option<&str>, seconds: f64, once: bool) -> Result<usize> {
        let (playback, repeat) = self.playback(tag)?;
        // A time added up from steps can fall a hair short of the frame that it has reached.
        let time = seconds * 1000.0 + 1e-4;
        if let Some(times) = repeat.or(once.then_some(if playback.bounces() { 2 } else { 1 })) {
            let steps = playback.steps(times);
            if time < 0.0 || time >= self.milliseconds(playback, steps) {
                return Ok(playback.frame(if time < 0.0 { 0 } else { steps - 1 }));
            }
        }
        let cycle = playback.cycle() as u64;
        let mut left = time.rem_euclid(self.milliseconds(playback, cycle));
        let is_shown = |step: &u64| {
            left -= f64::from(self.frames[playback.frame(*step)].milliseconds);
            left < 0.0
        };
        Ok(playback.frame((0..cycle).find(is_shown).unwrap_or(cycle - 1)))
    }

    /// The sheet's frame that is number `place` of `tag`, from 0.
    pub fn nth_frame(&self, tag: Option<&str>, place: f64) -> Result<usize> {
        let (playback, _) = self.playback(tag)?;
        Ok(playback.frame(frame_number(place, playback.cycle())? as u64))
    }
}
