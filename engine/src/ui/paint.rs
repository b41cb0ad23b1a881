//! Drawing a menu, in the painter's present coordinates.

use super::binding::{Rebinding, clash, listening};
use super::item::{Kind, Slider, shown};
use super::layout::{Cell, Layout};
use super::theme::Picture;
use crate::base::color::Color;
use crate::base::math::{Rect, Vec2, vec2};
use crate::base::problem::Result;
use crate::draw::{Align, Painter, SpriteOptions, TextStyle};
use crate::sim::input::{Actions, Labels};
use crate::sim::menus::{Gesture, MenuState, Mode};

/// What a menu shows besides itself.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub actions: &'a Actions,
    pub labels: &'a Labels,
    /// For the caret's blinking.
    pub seconds: f64,
}

pub fn paint(
    painter: &mut Painter,
    layout: &Layout<'_>,
    state: &MenuState,
    around: Surroundings<'_>,
) -> Result<()> {
    Brush { painter, layout, state, around }.menu()?;
    let Some(item) = layout.focus(state).map(|place| layout.cells[place].item) else { return Ok(()) };
    let (prompt, focus) = match (&state.mode, &item.kind) {
        (Mode::Listening, Kind::Binding(_)) => (listening(layout, item, around.actions), "cancel"),
        (Mode::Clash(taken, is_on_cancel), Kind::Binding(action)) => {
            let rebinding = Rebinding::new(layout, around.actions, action, *taken);
            (clash(layout, &rebinding), if *is_on_cancel { "cancel" } else { "swap" })
        }
        _ => return Ok(()),
    };
    painter.rect(Vec2::ZERO, layout.view, Color::BLACK.with_alpha(0.6))?;
    let state = &MenuState { focus: Some((0, focus.to_owned(), 0)), ..MenuState::default() };
    let mut brush = Brush { painter, layout: &Layout::of(&prompt, layout.view), state, around };
    // Also where the theme's panel can be seen through, or the two would be read as one.
    brush.fill(brush.layout.panel, Color { a: 255, ..layout.theme.panel }, layout.theme.radius() * 1.6)?;
    brush.menu()
}

struct Brush<'a> {
    painter: &'a mut Painter,
    layout: &'a Layout<'a>,
    state: &'a MenuState,
    around: Surroundings<'a>,
}

/// The colours of one item.
#[derive(Clone, Copy)]
struct Inks {
    text: Color,
    /// Of what is switched on, or filled in.
    strong: Color,
    /// Of what shows on that.
    on_strong: Color,
    has_outline: bool,
}

fn faded(color: Color, share: f64) -> Color {
    Color { a: (f64::from(color.a) * share) as u8, ..color }
}

fn corner(area: Rect) -> Vec2 {
    vec2(area.x as f32, area.y as f32)
}

fn extent(area: Rect) -> Vec2 {
    vec2(area.w as f32, area.h as f32)
}

/// A strip of this height across its middle.
fn band(area: Rect, h: f64) -> Rect {
    Rect { y: area.y + ((area.h - h) / 2.0).round(), h, ..area }
}

impl Brush<'_> {
    fn fill(&mut self, area: Rect, color: Color, radius: f64) -> Result<()> {
        self.painter.rounded_rect(corner(area), extent(area), color, radius as f32, None)
    }

    fn menu(&mut self) -> Result<()> {
        let Layout { theme, panel, window, menu, .. } = *self.layout;
        match &theme.image {
            Some(image) => self.picture(image, panel, theme.border(image), Color::WHITE)?,
            None => self.fill(panel, theme.panel, theme.radius() * 1.6)?,
        }
        if let Some(title) = &menu.title {
            let style = TextStyle { align: Align::Center, wrap: Some(window.w as f32), ..theme.text_style() };
            let at = vec2(window.x as f32, (panel.y + theme.padding()) as f32);
            self.painter.text(&**title, at, theme.title_size() as f32, theme.text(), &style)?;
        }
        let (scroll, focus) = (self.layout.scroll(self.state), self.layout.focus(self.state));
        if self.layout.most_scroll > 0.0 {
            let (w, h) = (theme.ems(0.2), self.layout.handle());
            let bar = Rect { x: window.x + window.w + ((theme.padding() - w) / 2.0).round(), w, ..window };
            let y = window.y + ((window.h - h) * scroll / self.layout.most_scroll).round();
            self.fill(bar, faded(theme.text(), 0.1), w / 2.0)?;
            self.fill(Rect { y, h, ..bar }, faded(theme.text(), 0.55), w / 2.0)?;
        }
        self.painter.push()?;
        if self.layout.most_scroll > 0.0 {
            self.painter.clip(corner(window), extent(window));
        }
        self.painter.translate(vec2(0.0, -scroll as f32));
        let is_seen =
            |area: Rect| area.y + area.h > window.y + scroll && area.y < window.y + window.h + scroll;
        let mut seen = self.layout.cells.iter().enumerate().filter(|(_, cell)| is_seen(cell.area));
        let drawn = seen.try_for_each(|(place, cell)| self.cell(cell, Some(place) == focus));
        self.painter.pop().and(drawn)
    }

    fn cell(&mut self, cell: &Cell<'_>, has_focus: bool) -> Result<()> {
        let (theme, Cell { item, area, control }) = (self.layout.theme, cell);
        let opacity = if item.is_disabled { 0.4 } else { 1.0 };
        let mut inks = match has_focus {
            true => Inks {
                text: theme.focus_text(),
                strong: theme.focus_text(),
                on_strong: Color { a: 255, ..theme.accent },
                has_outline: theme.accent.a < 128,
            },
            false => Inks {
                text: faded(theme.text(), opacity),
                strong: faded(theme.accent, opacity),
                on_strong: theme.focus_text(),
                has_outline: true,
            },
        };
        let inset = self.layout.inset();
        let mut room = Rect { x: area.x + inset, w: control.x - area.x - inset, ..*area };
        match &item.kind {
            Kind::Image(picture) => return self.fitted(picture, *area, opacity),
            Kind::Label { size, color, align } => {
                inks.text = color.map_or(inks.text, |own| faded(own, opacity));
                if item.detail.is_none() {
                    let size = size.unwrap_or(theme.size);
                    let style = TextStyle { align: *align, wrap: Some(room.w as f32), ..theme.text_style() };
                    let spare = item
                        .height
                        .map_or(0.0, |_| area.h - self.layout.text_height(&item.text, size, room.w));
                    return self.painter.text(
                        &*item.text,
                        corner(band(room, area.h - spare)),
                        size as f32,
                        inks.text,
                        &style,
                    );
                }
            }
            _ => {
                let is_pressed = self.state.grab.is_some_and(|grab| grab.gesture == Gesture::Press);
                let color = match (has_focus, is_pressed) {
                    (true, true) => theme.accent.mix(Color { a: theme.accent.a, ..Color::BLACK }, 0.2),
                    (true, false) => theme.accent,
                    (false, _) => faded(theme.item(), opacity),
                };
                self.fill(*area, color, theme.radius())?;
            }
        }
        if let Kind::Button { icon: Some(icon), .. } = &item.kind {
            let side = (area.h - 2.0 * theme.ems(0.15)).max(1.0);
            let place = if item.text.is_empty() { *area } else { Rect { w: side, ..room } };
            self.fitted(icon, band(place, side), opacity)?;
            let taken = area.h + theme.ems(0.25);
            (room.x, room.w) = (room.x + taken, room.w - taken);
        }
        let is_plain_button = matches!(item.kind, Kind::Button { icon: None, .. }) && item.detail.is_none();
        self.line(&item.text, room, if is_plain_button { Align::Center } else { Align::Left }, inks)?;
        self.control(cell, has_focus, inks)
    }

    fn control(&mut self, cell: &Cell<'_>, has_focus: bool, inks: Inks) -> Result<()> {
        let (theme, area) = (self.layout.theme, cell.control);
        let round = if theme.radius() > 0.0 { theme.size } else { 0.0 };
        match &cell.item.kind {
            Kind::Toggle(is_on) => {
                let (track, rim) = (band(area, theme.ems(1.1)), theme.ems(0.14));
                let side = track.h - 2.0 * rim;
                let x = if *is_on { track.x + track.w - rim - side } else { track.x + rim };
                self.fill(track, if *is_on { inks.strong } else { faded(inks.text, 0.25) }, round)?;
                self.fill(
                    Rect { x, w: side, ..band(track, side) },
                    if *is_on { inks.on_strong } else { faded(inks.text, 0.8) },
                    round,
                )
            }
            Kind::Slider(slider) => self.slider(cell, *slider, inks, round),
            Kind::Choice { options, chosen } => {
                let (reach, y) = (theme.ems(0.3) as f32, (area.y + area.h / 2.0).round() as f32);
                for (tip, way) in [(area.x as f32, 1.0), ((area.x + area.w) as f32, -1.0)] {
                    let back = tip + way * reach * 1.4;
                    self.painter.polygon(
                        &[vec2(tip, y), vec2(back, y - reach), vec2(back, y + reach)],
                        inks.strong,
                    )?;
                }
                let between = Rect { x: area.x + theme.size, w: area.w - 2.0 * theme.size, ..area };
                self.line(&shown(&options[*chosen]), between, Align::Center, inks)
            }
            Kind::Field { value, placeholder, .. } => {
                let caret = if let (Mode::Typing(caret, _), true) = (&self.state.mode, has_focus) {
                    Some(*caret)
                } else {
                    None
                };
                self.field(cell, [value, placeholder], caret, inks)
            }
            Kind::Binding(action) => {
                let label = self.around.labels.of(action, self.around.actions).unwrap_or_default();
                self.fill(
                    band(area, theme.ems(1.35).min(area.h)),
                    faded(inks.text, 0.14),
                    theme.radius() * 0.7,
                )?;
                self.line(if label.is_empty() { "None" } else { &label }, area, Align::Center, inks)
            }
            _ => cell.item.detail.iter().try_for_each(|detail| self.line(detail, area, Align::Right, inks)),
        }
    }

    fn slider(&mut self, cell: &Cell<'_>, slider: Slider, inks: Inks, round: f64) -> Result<()> {
        let (theme, track) = (self.layout.theme, self.layout.track(cell));
        let (groove, filled, side) =
            (band(track, theme.ems(0.25)), (track.w * slider.share()).round(), theme.ems(0.8));
        self.fill(groove, faded(inks.text, 0.25), round)?;
        self.fill(Rect { w: filled, ..groove }, inks.strong, round)?;
        self.fill(
            Rect { x: track.x + filled - (side / 2.0).round(), w: side, ..band(track, side) },
            inks.strong,
            round,
        )?;
        let before = Rect { w: track.x - cell.control.x - theme.ems(0.7), ..cell.control };
        self.line(&slider.text(), before, Align::Right, inks)
    }

    fn field(
        &mut self,
        cell: &Cell<'_>,
        [value, placeholder]: [&str; 2],
        caret: Option<usize>,
        inks: Inks,
    ) -> Result<()> {
        let theme = self.layout.theme;
        let well = band(cell.control, theme.ems(1.35).min(cell.control.h));
        self.fill(well, faded(inks.text, if caret.is_some() { 0.22 } else { 0.14 }), theme.radius() * 0.7)?;
        let (text, inks_of_text) = if value.is_empty() {
            (placeholder, Inks { text: faded(inks.text, 0.5), ..inks })
        } else {
            (value, inks)
        };
        let start = self.layout.text_start(cell, value, caret.unwrap_or(0));
        self.painter.push()?;
        self.painter.clip(corner(well), extent(well));
        let mut drawn =
            self.line(text, Rect { x: start, w: f64::MAX, ..cell.control }, Align::Left, inks_of_text);
        if let Some(caret) = caret.filter(|_| self.around.seconds % 1.0 < 0.65) {
            let x = start + self.layout.text_width(value.get(..caret).unwrap_or(value), theme.size).round();
            drawn = drawn.and(self.fill(
                Rect { x, w: theme.ems(0.08), ..band(well, theme.ems(1.05)) },
                inks.text,
                0.0,
            ));
        }
        self.painter.pop().and(drawn)
    }

    /// Text in the middle of a strip. What is too long is set smaller if the font allows, and then cut off.
    fn line(&mut self, text: &str, room: Rect, align: Align, inks: Inks) -> Result<()> {
        if text.is_empty() || room.w <= 0.0 {
            return Ok(());
        }
        let (theme, mut style) = (self.layout.theme, self.layout.theme.text_style());
        let own = self.layout.measure(text, theme.size)?;
        let scale =
            if theme.is_pixelated() { 1.0 } else { (room.w / f64::from(own.x).max(1.0)).clamp(0.6, 1.0) };
        let (width, height) = (f64::from(own.x) * scale, f64::from(own.y) * scale);
        let is_cut = width > room.w + 0.5;
        style.align = if is_cut { Align::Left } else { align };
        style.outline.take_if(|_| !inks.has_outline);
        let x = match style.align {
            Align::Left => room.x,
            Align::Center => (room.x + room.w / 2.0).round(),
            Align::Right => room.x + room.w,
        };
        self.painter.push()?;
        if is_cut {
            self.painter.clip(corner(room), extent(room));
        }
        let at = vec2(x as f32, band(room, height).y as f32);
        let drawn = self.painter.text(text, at, (theme.size * scale) as f32, inks.text, &style);
        self.painter.pop().and(drawn)
    }

    /// As large as fits, in the middle. Beside a pixel font it is enlarged only by whole numbers.
    fn fitted(&mut self, picture: &Picture, room: Rect, opacity: f64) -> Result<()> {
        let (w, h) = (f64::from(picture.size.x), f64::from(picture.size.y));
        let scale = (room.w / w).min(room.h / h);
        let scale = if scale > 1.0 && self.layout.theme.is_pixelated() { scale.floor() } else { scale };
        let area =
            band(Rect { x: room.x + ((room.w - w * scale) / 2.0).round(), w: w * scale, ..room }, h * scale);
        self.picture(picture, area, 0.0, Color::WHITE.with_alpha(opacity))
    }

    fn picture(&mut self, picture: &Picture, area: Rect, border: f32, tint: Color) -> Result<()> {
        let options =
            SpriteOptions { size: Some(extent(area)), border: [border; 4], tint, ..picture.options };
        self.painter.sprite(&picture.image, corner(area), &options)
    }
}
