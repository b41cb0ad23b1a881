//! Layers, depth and `low_res`.

use gamehost_engine::base::math::Vec2;
use gamehost_engine::draw::{Blend, LayerOptions, PassTarget, SpriteOptions};

use super::*;

fn named(name: &str) -> LayerOptions {
    LayerOptions { name: Some(name.to_owned()), ..LayerOptions::default() }
}

fn dot(painter: &mut Painter, x: f32, width: f32, color: Color) -> Result<()> {
    painter.rect(vec2(x, 0.0), vec2(width, 1.0), color)
}

/// A half-clear red box in one layer, drawn into another, with a green one added beside it.
pub fn nested_layers(painter: &mut Painter) -> Result<()> {
    painter.begin(View { background: Some(BLUE), ..View::new(vec2(40.0, 20.0)) });
    painter.layer(named("unused"))?;
    painter.clear(WHITE)?;
    painter.pop()?;
    painter.layer(named("inner"))?;
    painter.rect(Vec2::ZERO, vec2(10.0, 20.0), RED.with_alpha(0.5))?;
    painter.pop()?;
    painter.layer(LayerOptions::default())?;
    let inner = layer(painter, "@inner")?;
    painter.sheet_sprite(&inner, vec2(10.0, 0.0), &SpriteOptions::default())?;
    painter.set_blend(Blend::Add);
    painter.rect(vec2(30.0, 0.0), vec2(10.0, 20.0), GREEN)?;
    painter.pop()
}

#[test]
fn a_layer_keeps_its_alpha_and_one_that_is_not_drawn_has_no_pass() {
    let (mut painter, mut rasterizer) = (Painter::default(), Rasterizer::default());
    // The second frame uses the first one's memory.
    for _ in 0..2 {
        nested_layers(&mut painter).unwrap();
        let frame = painter.frame();
        let targets: Vec<_> = frame.passes.iter().map(|pass| pass.target).collect();
        assert_eq!(targets, [PassTarget::Layer(1), PassTarget::Layer(2), PassTarget::Screen]);
        let picture = rasterizer.picture(&frame);
        assert_eq!(
            [5, 15, 25, 35].map(|x| picture[(x, 5)].0),
            [[0, 0, 255], [128, 0, 127], [0, 0, 255], [0, 255, 0]]
        );
    }
}

#[test]
fn a_layer_fades_as_one_thing_and_keeps_the_transform_and_the_clip() {
    let picture = paint(view(6.0, 1.0), |painter| {
        painter.translate(vec2(1.0, 0.0));
        painter.clip(Vec2::ZERO, vec2(3.0, 1.0));
        painter.layer(LayerOptions { opacity: Some(0.5), ..LayerOptions::default() })?;
        dot(painter, 0.0, 2.0, RED)?;
        dot(painter, 1.0, 4.0, GREEN)?;
        painter.pop()
    });
    assert_eq!([0, 1, 2, 3, 4].map(|x| at(&picture, x, 0)), [0, 0x800000, 0x008000, 0x008000, 0]);
}

#[test]
fn a_sized_layer_has_its_own_pixels_at_any_scale() {
    let picture = paint(View { scale: 2.0, pixel_art: true, ..view(3.0, 1.0) }, |painter| {
        painter.translate(vec2(1.0, 0.0));
        painter.layer(LayerOptions { size: Some(vec2(2.0, 1.0)), clear: Some(BLUE), ..named("a") })?;
        dot(painter, 0.0, 1.0, RED)?;
        painter.pop()?;
        let small = layer(painter, "@a")?;
        assert_eq!(small.size(), vec2(2.0, 1.0));
        painter.sheet_sprite(&small, Vec2::ZERO, &SpriteOptions::default())
    });
    assert_eq!(letters(&picture), "..RRBB ..RRBB");
}

#[test]
fn depth_orders_what_follows_it_up_to_the_pop() {
    let picture = paint(view(6.0, 1.0), |painter| {
        painter.push()?;
        dot(painter, 0.0, 6.0, WHITE)?;
        for (z, x, color) in [(2.0, 3.0, RED), (-1.0, 1.0, BLUE), (2.0, 4.0, GREEN)] {
            painter.depth(z)?;
            painter.push()?;
            painter.sprite(&sheet("W"), vec2(x, 0.0), &SpriteOptions::default())?;
            dot(painter, x, 5.0, color)?;
            painter.pop()?;
        }
        painter.pop()?;
        dot(painter, 5.0, 1.0, BLUE)
    });
    assert_eq!(letters(&picture), "WBBRGB");
}

#[test]
fn low_res_enlarges_the_logical_picture() {
    let draw = |painter: &mut Painter| sampler::draw_with_post(painter);
    let (small, large) = (
        paint(sampler::view(1.0, true), draw),
        paint(View { low_res: true, ..sampler::view(3.0, true) }, draw),
    );
    assert!(large == image::imageops::resize(&small, 1440, 1080, image::imageops::Nearest));
}

#[test]
fn layers_have_limits() {
    let refusal = |options: fn() -> LayerOptions, side: f32| {
        let mut painter = Painter::default();
        painter.begin(view(100.0, 100.0));
        let mut one = || {
            painter
                .layer(options())
                .and_then(|()| painter.rect(Vec2::ZERO, vec2(side, side), RED))
                .and_then(|()| painter.pop())
        };
        (0..5000).try_for_each(|_| one()).unwrap_err().message
    };
    assert!(refusal(LayerOptions::default, 1.0).contains("number of layers"));
    assert!(refusal(LayerOptions::default, 100.0).contains("32 screens"));
    assert!(
        refusal(|| LayerOptions { size: Some(vec2(4096.0, 4096.0)), ..named("a") }, 1.0)
            .contains("67108864 pixels")
    );
    assert!(
        refusal(|| LayerOptions { size: Some(vec2(4097.0, 1.0)), ..named("a") }, 1.0)
            .contains("4096 pixels a side")
    );
}
