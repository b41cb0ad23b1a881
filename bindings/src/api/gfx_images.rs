//! Sprites and animations.

use std::rc::Rc;

use gamehost_engine::assets::{Aseprite, Image};
use gamehost_engine::base::color::Color;
use gamehost_engine::base::limits::OUTLINE_THICKNESS;
use gamehost_engine::base::math::{Rect, Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::{Outline, Sheet, SpriteOptions};
use gamehost_engine::game::context::Context;
use gamehost_engine::value::{Arg, Value};

use super::pairs::{is_list, numbers, one_or_pair, pair};
use super::{ApiFunction, Area, Args};

pub const OPTIONS: [&str; 16] = [
    "src",
    "frame",
    "frame_size",
    "origin",
    "scale",
    "rotation",
    "tint",
    "flip_x",
    "flip_y",
    "anim",
    "time",
    "once",
    "flash",
    "outline",
    "size",
    "border",
];

pub fn images() -> Area {
    Area {
        title: "Images",
        functions: vec![
            ApiFunction::draws(
                "gfx.sprite(path: string, x: number, y: number, options?: map)",
                |context, args| sprite(context, args).map(Value::from),
            ),
            ApiFunction::draws("gfx.sprites(path: string, items: list, options?: map)", |context, args| {
                sprites(context, args).map(Value::from)
            }),
            ApiFunction::draws(
                "gfx.pixels(grid: map, x: number, y: number, palette?: map|list)",
                |context, args| {
                    context.painter.pixels(args.get(0, Ok)?, args.pair(1)?, args.get(3, Ok)?).map(Value::from)
                },
            ),
            ApiFunction::reads("assets.image_size(path: string) -> vec2", |context, args| {
                image_size(context, args.text(0)?).map(Value::from)
            }),
            ApiFunction::reads(
                "assets.anim_length(path: string, tag?: string) -> number",
                |context, args| {
                    let sheet = context.assets.load::<Aseprite>(args.text(0)?)?;
                    sheet.length(args.optional(1, Arg::text)?).map(Value::from)
                },
            ),
            ApiFunction::reads("assets.slices(path: string, frame?: number) -> map", |context, args| {
                context
                    .assets
                    .load::<Aseprite>(args.text(0)?)?
                    .slices(args.optional(1, Arg::number)?.unwrap_or(0.0))
            }),
        ],
    }
}

fn size_of(image: &Image) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}

fn image_size(context: &Context, path: &str) -> Result<Vec2> {
    match context.painter.named_layer(&context.assets, path)? {
        Some(layer) => Ok(layer.size()),
        None if Aseprite::is_named_by(path) => Ok(context.assets.load::<Aseprite>(path)?.frame_size()),
        None => Ok(size_of(&*context.assets.load(path)?)),
    }
}

fn sprite(context: &mut Context, args: Args<'_>) -> Result<()> {
    let (path, at) = (args.text(0)?, args.pair(1)?);
    let (sheet, animation, request) = prepare(context, args, path, 3)?;
    context.painter.sheet_sprite(
        &sheet,
        at,
        &request.selected(request.frame, sheet.size(), animation.as_deref())?,
    )
}

/// The image at `path`, and the options at `place`.
#[inline(always)]
fn prepare(
    context: &mut Context,
    args: Args<'_>,
    path: &str,
    place: usize,
) -> Result<(Sheet, Option<Rc<Aseprite>>, Request)> {
    let Context { painter, assets, .. } = context;
    let animation = Aseprite::is_named_by(path).then(|| assets.load::<Aseprite>(path)).transpose()?;
    let mut request = Request::default();
    args.get(place, |options| request.read(options, animation.as_deref()))?;
    let sheet = match &animation {
        Some(animation) => painter.sheet_of(animation.image.clone()),
        None => painter.sheet(assets, path)?,
    };
    Ok((sheet, animation, request))
}

fn sprites(context: &mut Context, args: Args<'_>) -> Result<()> {
    let (sheet, animation, request) = prepare(context, args, args.text(0)?, 2)?;
    let select = |frame| request.selected(frame, sheet.size(), animation.as_deref());
    let usual = select(request.frame)?;
    let mut draw = |item: Arg<'_>| {
        let Arg::Table(fields) = item else {
            return context.painter.sheet_sprite(&sheet, item.point()?, &usual);
        };
        let (mut at, mut options) = (vec2(f32::NAN, f32::NAN), usual);
        let mut read = |name: &str, value: Arg<'_>| {
            match name {
                "x" => at.x = value.single()?,
                "y" => at.y = value.single()?,
                "frame" => {
                    SpriteOptions { source: options.source, trim: options.trim, .. } =
                        select(Some(value.number()?))?
                }
                "rotation" => options.rotation = value.number()?,
                "scale" => options.scale = one_or_pair(value)?,
                "tint" => options.tint = value.color()?,
                "flip_x" => options.flip_x = value.boolean()?,
                "flip_y" => options.flip_y = value.boolean()?,
                _ => {}
            }
            Ok(())
        };
        fields.visit(&mut |key, value| match key {
            Arg::Text(name) if !value.is_nil() => {
                read(name, value).map_err(|problem: Problem| problem.within(format_args!("`{name}`")))
            }
            _ => Ok(()),
        })?;
        context.painter.sheet_sprite(&sheet, if at.is_finite() { at } else { pair(item)? }, &options)
    };
    args.get(1, |items| items.each_item(&mut draw))
}

/// The options of one `gfx.sprite` call.
#[derive(Default)]
struct Request {
    options: SpriteOptions,
    frame: Option<f64>,
    frame_size: Option<Vec2>,
    anim: Option<String>,
    time: f64,
    once: bool,
}

impl Request {
    fn read(&mut self, options: Arg<'_>, sheet: Option<&Aseprite>) -> Result<()> {
        options.each_option("option", &OPTIONS, |name, value| {
            match name {
                "src" | "frame_size" if sheet.is_some_and(|sheet| !sheet.is_one_picture()) => {
                    return Err(Problem::new("an Aseprite sheet has its own frames")
                        .hint("choose one with `frame` or `anim`, or draw the sheet's PNG instead"));
                }
                "anim" | "time" | "once" if sheet.is_none() => {
                    return Err(Problem::new("only an Aseprite sheet has animations").hint(
                        "draw the .aseprite file or its exported .json file, or use `frame` and `frame_size`",
                    ));
                }
                "src" => self.options.source = Some(source(value)?),
                "frame" => self.frame = Some(value.number()?),
                "frame_size" => self.frame_size = Some(one_or_pair(value)?),
                "origin" => self.options.origin = pair(value)?,
                "scale" => self.options.scale = one_or_pair(value)?,
                "rotation" => self.options.rotation = value.number()?,
                "tint" => self.options.tint = value.color()?,
                "flip_x" => self.options.flip_x = value.boolean()?,
                "flip_y" => self.options.flip_y = value.boolean()?,
                "anim" => self.anim = Some(value.text()?.to_owned()),
                "time" => self.time = value.number()?,
                "once" => self.once = value.boolean()?,
                // As `enemy.is_hit and colors.white` gives.
                "flash" | "outline" if matches!(value, Arg::Bool(false)) => {}
                "flash" => self.options.flash = Some(value.color()?),
                "outline" => self.options.outline = Some(outline(value, 1.0)?),
                "size" => self.options.size = Some(one_or_pair(value)?),
                _ => self.options.border = border(value)?,
            }
            Ok(())
        })?;
        if self.options.size.is_none() && self.options.border != [0.0; 4] {
            return Err(
                Problem::new("`border` needs `size`").hint("give the panel's width and height as `size`")
            );
        }
        Ok(())
    }

    /// The options with `frame` chosen, of an animation or of an image of `size`.
    #[inline(always)]
    fn selected(
        &self,
        frame: Option<f64>,
        size: Vec2,
        animation: Option<&Aseprite>,
    ) -> Result<SpriteOptions> {
        let (mut options, tag) = (self.options, self.anim.as_deref());
        let is_cut = options.source.is_some() || self.frame_size.is_some();
        match (animation.filter(|_| !is_cut), frame, self.frame_size) {
            (Some(sheet), Some(place), _) => options.select_frame(sheet, sheet.nth_frame(tag, place)?),
            (Some(sheet), None, _) => options.select_frame(sheet, sheet.frame_at(tag, self.time, self.once)?),
            (None, _, Some(cell)) => options.select_cell(size, cell, frame.unwrap_or(0.0))?,
            (None, Some(_), None) => {
                return Err(Problem::new("`frame` needs `frame_size`")
                    .hint("give the size of one frame as `frame_size`, such as `vec2(16, 16)`"));
            }
            (None, None, None) => {}
        }
        Ok(options)
    }
}

pub fn outline(arg: Arg<'_>, thickness: f32) -> Result<Outline> {
    let Arg::Table(_) = arg else { return Ok(Outline { color: arg.color()?, thickness }) };
    let mut outline = Outline { color: Color::BLACK, thickness };
    arg.each_option("field", &["color", "thickness"], |name, value| match name {
        "color" => value.color().map(|color| outline.color = color),
        _ => value.between(0.0, OUTLINE_THICKNESS).map(|thickness| outline.thickness = thickness as f32),
    })?;
    Ok(outline)
}

fn border(arg: Arg<'_>) -> Result<[f32; 4]> {
    let edges = match one_or_pair(arg) {
        Ok(Vec2 { x, y }) => [x, y, x, y],
        Err(_) if is_list(arg) => numbers(arg, "a list of left, top, right and bottom")?,
        Err(problem) => return Err(problem),
    };
    Arg::Float(edges.into_iter().fold(0.0, f32::min).into()).non_negative().map(|_| edges)
}

fn source(arg: Arg<'_>) -> Result<Rect> {
    const EXPECTED: &str = "a list of x, y, w and h";
    match arg {
        Arg::Table(_) if is_list(arg) => {
            numbers(arg, EXPECTED).map(|parts| parts.map(f64::from)).map(|[x, y, w, h]| Rect { x, y, w, h })
        }
        Arg::Table(_) => arg.rect(),
        _ => Err(arg.mismatch(EXPECTED)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The options for an image of 64 by 32.
    fn read(json: &str) -> Result<SpriteOptions> {
        let mut request = Request::default();
        request.read(Value::from_json(&json.parse().unwrap()).as_arg(), None)?;
        request.selected(request.frame, vec2(64.0, 32.0), None)
    }

    #[test]
    fn every_option_reaches_the_painter() {
        let json = r#"{"src": [16, 0, 48, 32], "frame": 4, "frame_size": 16, "origin": [8, 4], "scale": 2,
                       "rotation": 0.5, "tint": 0, "flip_x": true, "flip_y": true}"#;
        let wanted = SpriteOptions {
            source: Some(Rect { x: 32.0, y: 16.0, w: 16.0, h: 16.0 }),
            origin: vec2(8.0, 4.0),
            scale: vec2(2.0, 2.0),
            rotation: 0.5,
            tint: Color::BLACK,
            flip_x: true,
            flip_y: true,
            ..SpriteOptions::default()
        };
        assert_eq!(read(json).unwrap(), wanted);
        assert_eq!(read("[]").unwrap(), SpriteOptions::default());
    }

    #[test]
    fn a_wrong_option_says_what_to_try() {
        for (json, advice) in [
            (r#"{"flipx": true}"#, "did you mean \"flip_x\"?"),
            (r#"{"frame": 1}"#, "needs `frame_size`"),
            (r#"{"frame": 8, "frame_size": [16, 16]}"#, "frame % 8"),
            (r#"{"anim": "walk"}"#, ".json"),
            (r#"{"src": [1, 2]}"#, "a list of x, y, w and h"),
        ] {
            let problem = read(json).unwrap_err().to_string();
            assert!(problem.contains(advice), "{problem}");
        }
    }
}
