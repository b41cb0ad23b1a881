//! Where a menu's items lie. Widths are settled first, since a label's height depends on its own.

use super::item::{Item, Kind, shown};
use super::menu::Menu;
use super::theme::Theme;
use crate::base::math::{Rect, Vec2};
use crate::base::problem::Result;
use crate::draw::TextStyle;
use crate::sim::menus::MenuState;

/// In ems: the width of a menu that has nothing wider, and the most that a label asks for before it wraps.
const LEAST_WIDTH: f64 = 11.0;
const WIDEST_LABEL: f64 = 20.0;
/// Of the texts whose sizes the theme keeps: their bytes, and their number.
const LONGEST_KEPT: usize = 128;
const MOST_KEPT: usize = 4096;

pub struct Cell<'a> {
    pub item: &'a Item,
    /// On the screen, while the menu is not scrolled.
    pub area: Rect,
    /// The part of that where its slider, switch or value is.
    pub control: Rect,
}

pub struct Layout<'a> {
    pub menu: &'a Menu<'a>,
    pub theme: &'a Theme,
    pub style: TextStyle,
    pub view: Vec2,
    pub panel: Rect,
    /// Where the items show.
    pub window: Rect,
    pub most_scroll: f64,
    /// In the order of the items, without the rows, columns and grids.
    pub cells: Vec<Cell<'a>>,
}

pub fn contains(area: Rect, at: Vec2) -> bool {
    (area.x..area.x + area.w).contains(&at.x.into()) && (area.y..area.y + area.h).contains(&at.y.into())
}

impl<'a> Layout<'a> {
    pub fn of(menu: &'a Menu<'a>, view: Vec2) -> Self {
        let (theme, zero) = (&*menu.theme, Rect::default());
        let (style, cells) = (theme.text_style(), Vec::with_capacity(menu.items.len()));
        let mut layout =
            Self { menu, theme, style, view, panel: zero, window: zero, most_scroll: 0.0, cells };
        let (padding, margin) = (theme.padding(), theme.ems(0.4));
        // Only a centred menu keeps a margin, so that one which is placed can touch an edge.
        let room = |side: f32, start: Option<f64>| {
            f64::from(side) - start.map_or(2.0 * margin, |start| start.max(0.0))
        };

        let natural = || {
            let title = menu.title.as_ref().map_or(0.0, |title| layout.text_width(title, theme.title_size()));
            let widest = menu.items.iter().map(|item| layout.natural_width(item)).fold(title, f64::max);
            (widest.max(theme.ems(LEAST_WIDTH)) + 2.0 * padding)
                .min(room(view.x, menu.x).max(theme.ems(LEAST_WIDTH)))
                .ceil()
        };
        let width = menu.width.unwrap_or_else(natural);
        let left = menu.x.unwrap_or(((f64::from(view.x) - width) / 2.0).round());
        let inner = (width - 2.0 * padding).max(1.0);
        let title = menu
            .title
            .as_ref()
            .map_or(0.0, |title| layout.text_height(title, theme.title_size(), inner) + theme.ems(0.5));
        let content = layout.place_grid(&menu.items, 1, left + padding, 0.0, inner);

        let frame = title + 2.0 * padding;
        let most = menu.height.unwrap_or_else(|| room(view.y, menu.y));
        let seen = content.min((most - frame).max(theme.row_height()));
        let top = menu.y.unwrap_or(((f64::from(view.y) - seen - frame) / 2.0).round());
        layout.panel = Rect { x: left, y: top, w: width, h: seen + frame };
        layout.window = Rect { x: left + padding, y: top + padding + title, w: inner, h: seen };
        layout.most_scroll = content - seen;
        for cell in &mut layout.cells {
            cell.area.y += layout.window.y;
            cell.control.y += layout.window.y;
        }
        layout
    }

    /// The box that a text fills, with no wrapping.
    pub fn measure(&self, text: &str, size: f64) -> Result<Vec2> {
        if size != self.theme.size || text.len() > LONGEST_KEPT {
            return self.style.measure(text, size as f32);
        }
        let mut measured = self.theme.measured.borrow_mut();
        if let Some(known) = measured.get(text) {
            return Ok(*known);
        }
        if measured.len() >= MOST_KEPT {
            measured.clear();
        }
        self.style.measure(text, size as f32).inspect(|own| _ = measured.insert(text.into(), *own))
    }

    pub fn text_width(&self, text: &str, size: f64) -> f64 {
        self.measure(text, size).map_or(0.0, |size| size.x.into())
    }

    pub fn text_height(&self, text: &str, size: f64, wrap: f64) -> f64 {
        let style = TextStyle { wrap: Some(wrap as f32), ..self.style.clone() };
        style.measure(text, size as f32).map_or(0.0, |size| f64::from(size.y).ceil())
    }

    /// Between an item's edge and its text.
    pub fn inset(&self) -> f64 {
        self.theme.ems(0.6)
    }

    fn control_width(&self, item: &Item) -> f64 {
        let theme = self.theme;
        match &item.kind {
            Kind::Toggle(_) => theme.ems(2.0),
            Kind::Slider(_) | Kind::Field { .. } => theme.ems(9.0),
            Kind::Binding(_) => theme.ems(6.0),
            Kind::Choice { options, .. } => {
                let widest = options
                    .iter()
                    .map(|option| self.text_width(&shown(option), theme.size))
                    .fold(0.0, f64::max);
                widest.ceil() + theme.ems(3.0)
            }
            _ => item.detail.as_ref().map_or(0.0, |detail| self.text_width(detail, theme.size).ceil()),
        }
    }

    fn natural_width(&self, item: &Item) -> f64 {
        let theme = self.theme;
        let text = |size| self.text_width(&item.text, size).ceil();
        let line = |extra: f64| {
            let control = self.control_width(item);
            text(theme.size)
                + extra
                + control
                + 2.0 * self.inset()
                + if control > 0.0 { theme.size } else { 0.0 }
        };
        item.width.unwrap_or_else(|| match &item.kind {
            Kind::Label { size, .. } if item.detail.is_none() => {
                (text(size.unwrap_or(theme.size)) + 2.0 * self.inset()).min(theme.ems(WIDEST_LABEL))
            }
            Kind::Image(picture) => {
                item.height.map_or(1.0, |height| height / f64::from(picture.size.y))
                    * f64::from(picture.size.x)
            }
            Kind::Button { icon: Some(_), .. } => line(self.row_height(item) + self.theme.ems(0.25)),
            Kind::Grid { items, columns } => {
                let shared =
                    items.iter().filter(|item| item.width.is_none()).map(|item| self.natural_width(item));
                let shared = shared.fold(0.0, f64::max);
                let width = |row: &[Item]| {
                    row.iter().map(|item| item.width.unwrap_or(shared) + theme.spacing()).sum::<f64>()
                        - theme.spacing()
                };
                items.chunks(*columns).map(width).fold(0.0, f64::max)
            }
            _ => line(0.0),
        })
    }

    fn row_height(&self, item: &Item) -> f64 {
        item.height.unwrap_or_else(|| self.theme.row_height())
    }

    /// Items with no `width` share what the others leave, and a row that is left short is centred. Gives the height.
    fn place_grid(&mut self, items: &'a [Item], columns: usize, left: f64, top: f64, width: f64) -> f64 {
        let (gap, mut y) = (self.theme.spacing(), top);
        for row in items.chunks(columns) {
            let given: f64 = row.iter().filter_map(|item| item.width).sum();
            let sharing = columns - row.iter().filter(|item| item.width.is_some()).count();
            let places = if row.iter().all(|item| item.width.is_some()) { row.len() } else { columns };
            let spare = width - given - gap * (places - 1) as f64;
            let (mut x, shared) = match row.iter().all(|item| item.width.is_some()) {
                true => (left + (spare / 2.0).max(0.0), 0.0),
                false => (left, (spare / sharing as f64).max(1.0)),
            };
            let mut height = 0.0_f64;
            for item in row {
                let own = item.width.unwrap_or(shared).min(width);
                height = height.max(self.place(item, x.round(), y, (x + own).round() - x.round()));
                x += own + gap;
            }
            y += height + gap;
        }
        (y - top - gap).max(0.0)
    }

    /// Gives its height.
    fn place(&mut self, item: &'a Item, x: f64, y: f64, w: f64) -> f64 {
        let (theme, inset) = (self.theme, self.inset());
        let h = match &item.kind {
            Kind::Grid { items, columns } => {
                return self.place_grid(items, *columns, x, y, w).max(item.height.unwrap_or(0.0));
            }
            Kind::Label { size, .. } => item.height.unwrap_or_else(|| {
                let wrap = if item.detail.is_some() { f64::from(f32::MAX) } else { w - 2.0 * inset };
                self.text_height(&item.text, size.unwrap_or(theme.size), wrap)
            }),
            Kind::Image(picture) => item.height.unwrap_or_else(|| {
                let (own_width, own_height) = (f64::from(picture.size.x), f64::from(picture.size.y));
                (own_height * item.width.unwrap_or(own_width).min(w) / own_width).round()
            }),
            _ => self.row_height(item),
        };
        let room = (w - 2.0 * inset).max(1.0);
        let control = match item.kind {
            Kind::Slider(_) | Kind::Choice { .. } | Kind::Field { .. } | Kind::Binding(_)
                if item.text.is_empty() =>
            {
                room
            }
            _ => self.control_width(item).min((room * 0.7).round()),
        };
        let control = Rect { x: x + w - inset - control, y, w: control, h };
        self.cells.push(Cell { item, area: Rect { x, y, w, h }, control });
        h
    }

    /// The places of the cells that can have the focus.
    pub fn usable(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.cells.len()).filter(|place| self.cells[*place].item.is_usable())
    }

    /// The item that had it, or else the nearest to where that was.
    pub fn focus(&self, state: &MenuState) -> Option<usize> {
        let Some((was, id, variant)) = &state.focus else { return self.usable().next() };
        let differs = |item: &Item| (*shown(&item.id) != **id, item.variant() != *variant);
        if self
            .cells
            .get(*was)
            .is_some_and(|cell| cell.item.is_usable() && differs(cell.item) == (false, false))
        {
            return Some(*was);
        }
        self.usable().min_by_key(|place| (differs(self.cells[*place].item), place.abs_diff(*was)))
    }

    /// What the state keeps of the focused cell.
    pub fn mark(&self, place: usize) -> (usize, String, u64) {
        let item = self.cells[place].item;
        (place, shown(&item.id).to_string(), item.variant())
    }

    /// The first cell with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.cells.iter().position(|cell| *shown(&cell.item.id) == *id)
    }

    pub fn scroll(&self, state: &MenuState) -> f64 {
        state.scroll.max(0.0).min(self.most_scroll).round()
    }

    /// Gives a cell the focus, and scrolls it into view with a little of its neighbours.
    pub fn focus_on(&self, state: &mut MenuState, place: usize) {
        let (Rect { y, h, .. }, window) = (self.cells[place].area, self.window);
        let spare = ((window.h - h) / 2.0).clamp(0.0, self.theme.row_height() / 2.0);
        state.focus = Some(self.mark(place));
        state.scroll = self.scroll(state).max(y + h + spare - window.y - window.h).min(y - spare - window.y);
        (state.scroll, state.glide) = (self.scroll(state), 0.0);
    }

    /// The usable cell that shows at a point of the screen.
    pub fn cell_at(&self, state: &MenuState, at: Vec2) -> Option<usize> {
        let scrolled = Vec2 { y: at.y + self.scroll(state) as f32, ..at };
        self.usable()
            .find(|place| contains(self.cells[*place].area, scrolled))
            .filter(|_| contains(self.window, at))
    }

    /// The part of a slider's control that its knob moves along. Its value shows to the left.
    pub fn track(&self, cell: &Cell<'_>) -> Rect {
        let (text, knob) = (self.theme.ems(3.2).min((cell.control.w / 2.0).round()), self.theme.ems(0.4));
        Rect { x: cell.control.x + text, w: (cell.control.w - text - knob).max(1.0), ..cell.control }
    }

    /// The length of the scrollbar's handle.
    pub fn handle(&self) -> f64 {
        let seen = self.window.h;
        (seen * seen / (seen + self.most_scroll)).max(self.theme.size).min(seen * 0.9).round()
    }
}
