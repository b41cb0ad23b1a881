//! Layers with alpha, and batches with a shader.

use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::pixel::OPAQUE;
use gamehost_engine::draw::shader::{Shader, Shading, Span};
use gamehost_engine::draw::{Blend, PassTarget, SpriteOptions, TextStyle};

use super::*;

const SIZE: Vec2 = vec2(40.0, 20.0);

fn over_blue(painter: &mut Painter, draw: impl FnOnce(&mut Painter) -> Result<usize>) -> Result<()> {
    painter.begin(View::new(SIZE));
    let layer = draw(painter)?;
    painter.clear(Color::from_number(0x0000FF))?;
    painter.layer_sprite(layer, Vec2::ZERO, &SpriteOptions::default())
}

/// A half-clear red box in one layer, drawn into another, with a green one added beside it.
pub fn nested_layers(painter: &mut Painter) -> Result<()> {
    over_blue(painter, |painter| {
        painter.rect(Vec2::ZERO, SIZE, WHITE)?;
        let _unused = painter.finish_layer();
        painter.rect(Vec2::ZERO, vec2(10.0, 20.0), Color::from_number(0xFF0000).with_alpha(0.5))?;
        let inner = painter.finish_layer();
        painter.layer_sprite(inner, vec2(10.0, 0.0), &SpriteOptions::default())?;
        painter.set_blend(Blend::Add);
        painter.rect(vec2(30.0, 0.0), vec2(10.0, 20.0), Color::from_number(0x00FF00))?;
        painter.set_blend(Blend::Alpha);
        Ok(painter.finish_layer())
    })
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

/// What a batch is with no shader, moved by the first uniform's number of texels.
struct Shift;

impl Shader for Shift {
    fn shade(&self, uniforms: &[f32], span: &Span<'_>, out: &mut [u32]) {
        for (place, pixel) in out.iter_mut().enumerate() {
            let at = span.texel + span.step * place as f64;
            *pixel = span.image.map_or(span.color, |image| {
                let x = (at.x + f64::from(uniforms[0])) as usize % image.width;
                image.pixels[(at.y as usize).min(image.height - 1) * image.width + x]
            });
        }
    }
}

fn shift(texels: f32) -> Option<Shading> {
    Some(Shading { shader: Rc::new(Shift), uniforms: vec![texels] })
}

pub fn every_primitive(painter: &mut Painter, shading: Option<Shading>) -> Result<()> {
    painter.begin(View { pixel_art: true, ..view(60.0, 30.0) });
    painter.set_shading(shading)?;
    painter.rect(vec2(1.0, 1.0), vec2(4.0, 4.0), WHITE)?;
    painter.text("ag", vec2(8.0, 0.0), 14.0, WHITE, &TextStyle::default())?;
    painter.polygon(&[vec2(30.0, 1.0), vec2(50.0, 4.0), vec2(35.0, 14.0)], WHITE)?;
    painter.plain_sprite(&sheet("RG"), vec2(1.0, 20.0))?;
    painter.sprite(
        &sheet("RG"),
        vec2(10.0, 20.0),
        &SpriteOptions { scale: vec2(4.0, 3.0), ..Default::default() },
    )
}

#[test]
fn a_shader_colours_each_kind_of_primitive_with_its_own_uniforms() {
    let drawn = |shading| {
        let mut painter = Painter::default();
        every_primitive(&mut painter, shading).unwrap();
        Rasterizer::default().picture(&painter.frame())
    };
    assert!(drawn(shift(0.0)) == drawn(None));
    let (plain, shifted) = (drawn(None), drawn(shift(1.0)));
    assert_eq!([1, 2, 10, 17].map(|x| shifted[(x, 20)]), [2, 1, 17, 10].map(|x| plain[(x, 20)]));

    let mut painter = Painter::default();
    painter.begin(view(4.0, 1.0));
    let image = sheet("RG");
    painter.push().and_then(|()| painter.set_shading(shift(1.0))).unwrap();
    painter.plain_sprite(&image, Vec2::ZERO).and_then(|()| painter.pop()).unwrap();
    painter.plain_sprite(&image, vec2(2.0, 0.0)).unwrap();
    let pixels = Rasterizer::default().pixels(&painter.frame(), OPAQUE);
    assert!(pixels[0] != pixels[1] && pixels[..2] == [pixels[3], pixels[2]]);
}

pub fn shifted_primitives(painter: &mut Painter) -> Result<()> {
    every_primitive(painter, shift(1.0))
}
