//! Moving the focus by direction, and scrolling where there is nothing more to focus.

use super::Update;
use crate::base::math::Rect;
use crate::ui::item::Kind;
use crate::ui::keys::Way;

/// How far `to` lies beyond `from` that way, how far it is off to the side, and how far their middles are.
fn distances(from: Rect, to: Rect, way: Way) -> [f64; 3] {
    let turned = |Rect { x, y, w, h }| match way {
        Way::Right => (x, x + w, y, y + h),
        Way::Left => (-x - w, -x, y, y + h),
        Way::Down => (y, y + h, x, x + w),
        Way::Up => (-y - h, -y, x, x + w),
    };
    let ((_, end, low, high), (start, _, other_low, other_high)) = (turned(from), turned(to));
    let aside = (other_low - high).max(low - other_high);
    [
        start - end,
        if aside < 0.0 { 0.0 } else { aside + 1.0 },
        (other_low + other_high - low - high).abs() / 2.0,
    ]
}

impl Update<'_> {
    /// The nearest usable cell that way. With `from_the_far_side`, the search starts at the menu's other end.
    fn neighbour(&self, way: Way, from_the_far_side: bool) -> Option<usize> {
        let (cells, focus) = (&self.layout.cells, self.focus?);
        let mut best = None;
        for place in self.layout.usable().filter(|place| *place != focus) {
            let [ahead, aside, off_centre] = distances(cells[focus].area, cells[place].area, way);
            let is_behind = distances(cells[place].area, cells[focus].area, way)[0] >= 0.0;
            let is_in_line = aside == 0.0 || matches!(way, Way::Up | Way::Down);
            let cost = ahead + (aside + off_centre / 100.0) / 100.0;
            if is_in_line
                && (if from_the_far_side { is_behind } else { ahead >= 0.0 })
                && best.is_none_or(|(least, _)| cost < least)
            {
                best = Some((cost, place));
            }
        }
        best.map(|(_, place)| place)
    }

    /// A held key stops at the end, and a new press goes round.
    pub(super) fn go(&mut self, way: Way, wraps: bool) {
        let (is_upright, is_forward) =
            (matches!(way, Way::Up | Way::Down), matches!(way, Way::Down | Way::Right));
        // Left and right are a slider's own, so up and down must reach what is beside it.
        let adjusts = matches!(self.kind(), Some(Kind::Slider(_) | Kind::Choice { .. }));
        let beside = || self.neighbour(if is_forward { Way::Right } else { Way::Left }, false);
        let next = if is_upright && adjusts { beside() } else { None }.or_else(|| self.neighbour(way, false));
        // Text that lies between two items is scrolled through, not jumped over.
        let step = 2.0 * self.layout.theme.row_height() * if is_forward { 1.0 } else { -1.0 };
        if is_upright && next.is_none_or(|next| self.is_far(next, is_forward)) && self.scroll_by(step) {
            return;
        }
        match next.or_else(|| self.neighbour(way, true).filter(|_| wraps)) {
            Some(place) => self.move_focus(place),
            None if is_upright && wraps => self.go_in_order(is_forward),
            None => {}
        }
    }

    /// Whether more than half a window of something else lies between the focus and a cell that is out of view.
    fn is_far(&self, place: usize, is_down: bool) -> bool {
        let (window, area) = (self.layout.window, self.layout.cells[place].area);
        let way = if is_down { Way::Down } else { Way::Up };
        let seen = Rect { y: window.y + self.layout.scroll(self.state), ..window };
        let gap = self.focus.map_or(0.0, |focus| distances(self.layout.cells[focus].area, area, way)[0]);
        gap > window.h / 2.0 && distances(seen, area, way)[0] > 0.0
    }

    pub(super) fn go_in_order(&mut self, is_forward: bool) {
        let (Some(focus), mut all) = (self.focus, self.layout.usable()) else { return };
        let next = match is_forward {
            true => all.clone().find(|place| *place > focus).or(all.next()),
            false => all.clone().rfind(|place| *place < focus).or(all.next_back()),
        };
        next.into_iter().for_each(|place| self.move_focus(place));
    }

    pub(super) fn go_to_end(&mut self, is_last: bool) {
        let end = if is_last { self.layout.usable().next_back() } else { self.layout.usable().next() };
        end.into_iter().for_each(|place| self.move_focus(place));
        self.state.scroll = if is_last { self.layout.most_scroll } else { 0.0 };
    }

    pub(super) fn turn_page(&mut self, is_down: bool) {
        let page = (self.layout.window.h - self.layout.theme.row_height()).max(1.0)
            * if is_down { 1.0 } else { -1.0 };
        self.scroll_by(page);
        let (Some(focus), cells) = (self.focus, &self.layout.cells) else { return };
        let distance = |place: &usize| (cells[*place].area.y - cells[focus].area.y - page).abs() as u64;
        if let Some(place) = self.layout.usable().min_by_key(distance).filter(|place| *place != focus) {
            self.move_focus(place);
        }
    }

    /// Says whether it moved.
    pub(super) fn scroll_by(&mut self, pixels: f64) -> bool {
        let before = self.state.scroll.max(0.0).min(self.layout.most_scroll);
        self.state.scroll = (before + pixels).max(0.0).min(self.layout.most_scroll);
        self.state.scroll != before
    }
}
