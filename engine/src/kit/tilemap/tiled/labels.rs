//! Text objects.

use super::node::Node;
use super::properties::color;
use crate::base::color::Color;
use crate::base::problem::Result;
use crate::kit::tilemap::object::Label;

/// From an object's `text` element.
pub fn read(text: &Node) -> Result<Label> {
    let share = |name, last| match text.string(name) {
        "center" => 0.5,
        side => f64::from(side == last),
    };
    let [wraps, bold, italic, underline, strikeout] =
        ["wrap", "bold", "italic", "underline", "strikeout"].map(|name| text.flag(name, false));
    Ok(Label {
        text: text.text.clone(),
        size: text.number("pixelsize", 16.0)? as f32,
        color: color(text, "color")?.unwrap_or(Color::BLACK),
        alignment: [share("halign", "right"), share("valign", "bottom")],
        wraps,
        bold,
        italic,
        underline,
        strikeout,
    })
}
