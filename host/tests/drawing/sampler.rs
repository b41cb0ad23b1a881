//! One frame with some of everything in it.

use std::f64::consts::PI;

use gamehost_engine::base::math::{Rect, Vec2};
use gamehost_engine::draw::{Align, Blend, SpriteOptions, TextStyle, default_icon};

use super::*;

pub fn view(scale: f32, pixel_art: bool) -> View {
    View { scale, pixel_art, background: Some(Color::RAYWHITE), ..View::new(vec2(480.0, 360.0)) }
}

pub fn draw(painter: &mut Painter) -> Result<()> {
    let [maroon, blue, gold, dark] = [0xBE2137, 0x0079F1, 0x40FFCB00, 0x202020].map(Color::from_number);
    let plain = TextStyle::default();
    painter.text("Score 1280 AVATAR Ωλ Привет ←↑→ ★♥", vec2(8.0, 4.0), 22.0, dark, &plain)?;
    painter.text(
        "The quick brown fox jumps over the lazy dog: {[(0O1lI)]}",
        vec2(8.0, 34.0),
        11.0,
        dark,
        &plain,
    )?;
    let column = TextStyle { align: Align::Center, wrap: Some(120.0), ..TextStyle::default() };
    painter.text("Wrapped and centred in a narrow column", vec2(350.0, 40.0), 14.0, blue, &column)?;
    painter.text("&", vec2(270.0, 40.0), 320.0, blue.with_alpha(0.2), &plain)?;
    for (place, radius) in [0.4, 1.0, 2.0, 4.0, 8.0, 14.0].into_iter().enumerate() {
        painter.circle(vec2(10.0 + place as f32 * 22.0, 70.0), radius, maroon)?;
        painter.line(vec2(150.0, 90.0), vec2(170.0 + place as f32 * 25.0, 55.0), dark, radius / 3.0)?;
    }
    painter.circle(vec2(65.0, 155.0), 55.0, maroon)?;
    painter.circle_outline(vec2(110.0, 155.0), 60.0, blue, 3.0)?;
    painter.circle_outline(vec2(140.0, 155.0), 16.0, dark, 1.0)?;
    let star = |center: Vec2, turn: f64, radii: [f32; 2], count: usize| -> Vec<Vec2> {
        (0..count).map(|i| center + vec2(0.0, -radii[i % 2]).rotated(i as f64 * turn)).collect()
    };
    painter.polygon(&star(vec2(215.0, 135.0), PI / 7.0, [38.0, 18.0], 14), maroon.with_alpha(0.6))?;
    painter.polygon(&star(vec2(290.0, 135.0), PI * 0.8, [38.0; 2], 5), blue)?;
    for (place, blend) in [Blend::Alpha, Blend::Add, Blend::Multiply].into_iter().enumerate() {
        painter.push()?;
        painter.set_blend(blend);
        painter.rect(vec2(20.0, 125.0 + place as f32 * 22.0), vec2(110.0, 16.0), gold)?;
        painter.pop()?;
    }
    painter.push()?;
    painter.clip(vec2(340.0, 110.0), vec2(110.0, 90.0));
    painter.rect_outline(vec2(340.0, 110.0), vec2(110.0, 90.0), dark, 1.0)?;
    painter.translate(vec2(370.0, 105.0));
    painter.rotate(0.5);
    painter.rect(Vec2::ZERO, vec2(120.0, 30.0), gold)?;
    painter.rect_outline(vec2(0.0, 36.0), vec2(70.0, 30.0), maroon, 2.0)?;
    painter.text("Turned and clipped", vec2(12.0, 4.0), 18.0, dark, &plain)?;
    painter.pop()?;

    let (icon, tiles) = (Rc::new(Image::from_rgba(default_icon())), sheet("GGGGG GRBRG GBWBG GGGGG"));
    let whole = SpriteOptions::default();
    let tile = SpriteOptions {
        source: Some(Rect { x: 1.0, y: 1.0, w: 3.0, h: 2.0 }),
        scale: vec2(16.0, 16.0),
        ..whole
    };
    for (place, (image, options)) in [
        (&icon, whole),
        (&icon, SpriteOptions { flip_x: true, tint: gold, ..whole }),
        (&icon, SpriteOptions { scale: vec2(0.75, 1.75), ..whole }),
        (&icon, SpriteOptions { rotation: 0.3, ..whole }),
        (&tiles, tile),
        (&tiles, SpriteOptions { flip_diagonal: true, ..tile }),
        (&tiles, SpriteOptions { rotation: 0.6, ..tile }),
    ]
    .into_iter()
    .enumerate()
    {
        painter.sprite(image, vec2(8.0 + place as f32 * 68.0, 230.0), &options)?;
    }
    Ok(())
}

/// The sampler, shown again small and tinted as `post_draw` might.
pub fn draw_with_post(painter: &mut Painter) -> Result<()> {
    draw(painter)?;
    painter.begin_post();
    let scene = layer(painter, "@frame")?;
    painter.sheet_sprite(&scene, Vec2::ZERO, &SpriteOptions::default())?;
    let small = SpriteOptions {
        scale: vec2(0.2, 0.2),
        tint: Color::from_number(0xC0FFC0),
        ..SpriteOptions::default()
    };
    painter.sheet_sprite(&scene, vec2(280.0, 285.0), &small)
}
