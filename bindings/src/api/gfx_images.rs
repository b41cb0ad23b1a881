//! Sprites and animations.

use gamehost_engine::assets::{Aseprite, Image};
use gamehost_engine::base::math::{Rect, Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::SpriteOptions;
use gamehost_engine::game::context::Context;
use gamehost_engine::value::{Arg, Value};

use super::pairs::{is_list, numbers, pair};
use super::{ApiFunction, Area, Args};

/// The finished frame, as `post_draw` names it.
const SCENE: &str = "@frame";

pub fn images() -> Area {
    Area {
        title: "Images",
        doc: "A path names a PNG, a JPEG, or the `.json` file of a sheet exported by Aseprite. In `post_draw`, \
              `\"@frame\"` is the finished frame. A pair is a `vec2` or a list of two numbers.\n\n\
              | Option | |\n| --- | --- |\n\
              | `src` | The part to draw: a list of x, y, w, h |\n\
              | `frame`, `frame_size` | One cell of a grid, counted along its rows from 0, and the cells' size: a pair, \
              or one number. An Aseprite sheet needs only `frame`, which counts within `anim` if that is given |\n\
              | `origin` | The pair, in source pixels, that lands on `x, y` and that scaling and rotation go round |\n\
              | `scale` | A number or a pair |\n\
              | `rotation` | Clockwise |\n\
              | `tint` | A colour to multiply by. Its opacity fades the sprite |\n\
              | `flip_x`, `flip_y` | Mirrors it in place |\n\
              | `anim`, `time` | An Aseprite tag, or the whole sheet if none, and the seconds since it began |\n\
              | `once` | Stays on the last frame instead of looping |",
        functions: vec![
            ApiFunction::draws(
                "gfx.sprite(path: string, x: number, y: number, options?: map)",
                "Draws an image from its top-left.",
                |context, args| sprite(context, args).map(Value::from),
            ),
            ApiFunction::reads(
                "assets.image_size(path: string) -> vec2",
                "An image's width and height, or one frame's for an Aseprite sheet.",
                |context, args| image_size(context, args.text(0)?).map(Value::from),
            ),
            ApiFunction::reads(
                "assets.anim_length(path: string, tag?: string) -> number",
                "The seconds that one loop of an Aseprite tag takes, or of the whole sheet.",
                |context, args| {
                    let sheet = context.assets.load::<Aseprite>(args.text(0)?)?;
                    sheet.length(args.optional(1, Arg::text)?).map(Value::from)
                },
            ),
        ],
    }
}

fn size_of(image: &Image) -> Vec2 {
    vec2(image.width() as f32, image.height() as f32)
}

fn image_size(context: &Context, path: &str) -> Result<Vec2> {
    match path {
        SCENE => context.painter.scene_size(),
        _ if Aseprite::is_named_by(path) => Ok(context.assets.load::<Aseprite>(path)?.frame_size()),
        _ => Ok(size_of(&*context.assets.load(path)?)),
    }
}

#[inline]
fn sprite(context: &mut Context, args: Args<'_>) -> Result<()> {
    let (path, at) = (args.text(0)?, args.pair(1)?);
    if args.values.get(3).is_none_or(|options| matches!(options, Arg::Nil))
        && path != SCENE
        && !Aseprite::is_named_by(path)
    {
        let image = context.painter.image(&context.assets, path)?;
        return context.painter.plain_sprite(&image, at);
    }
    sprite_with_options(context, args, path, at)
}

fn sprite_with_options(context: &mut Context, args: Args<'_>, path: &str, at: Vec2) -> Result<()> {
    let Context { painter, assets, .. } = context;
    let sheet = Aseprite::is_named_by(path).then(|| assets.load::<Aseprite>(path)).transpose()?;
    let mut request = Request::default();
    args.get(3, |options| request.read(options, sheet.as_deref()))?;
    if let Some(sheet) = sheet {
        request.select_frame(&sheet)?;
        painter.sprite(&sheet.image, at, &request.options)
    } else if path == SCENE {
        request.select_cell(painter.scene_size()?)?;
        painter.scene_sprite(at, &request.options)
    } else {
        let image = painter.image(assets, path)?;
        request.select_cell(size_of(&image))?;
        painter.sprite(&image, at, &request.options)
    }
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
        const NAMES: [&str; 12] = [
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
        ];
        options.each_option("option", &NAMES, |name, value| {
            match name {
                "src" | "frame_size" if sheet.is_some() => {
                    return Err(Problem::new("an Aseprite sheet has its own frames")
                        .hint("choose one with `frame` or `anim`, or draw the sheet's PNG instead"));
                }
                "anim" | "time" | "once" if sheet.is_none() => {
                    return Err(Problem::new("only an Aseprite sheet has animations")
                        .hint("draw the sheet's .json file, or use `frame` and `frame_size`"));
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
                _ => self.once = value.boolean()?,
            }
            Ok(())
        })
    }

    fn select_frame(&mut self, sheet: &Aseprite) -> Result<()> {
        let frame = match self.frame {
            Some(place) => sheet.nth_frame(self.anim.as_deref(), place)?,
            None => sheet.frame_at(self.anim.as_deref(), self.time, self.once)?,
        };
        self.options.select_frame(sheet, frame);
        Ok(())
    }

    fn select_cell(&mut self, image_size: Vec2) -> Result<()> {
        match (self.frame, self.frame_size) {
            (frame, Some(cell)) => self.options.select_cell(image_size, cell, frame.unwrap_or(0.0)),
            (Some(_), None) => Err(Problem::new("`frame` needs `frame_size`")
                .hint("give the size of one frame as `frame_size`, such as `vec2(16, 16)`")),
            (None, None) => Ok(()),
        }
    }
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

fn one_or_pair(arg: Arg<'_>) -> Result<Vec2> {
    match arg {
        Arg::Vec2(_) | Arg::Table(_) => pair(arg),
        _ => arg.single().map(|both| vec2(both, both)),
    }
}

#[cfg(test)]
mod tests {
    use gamehost_engine::base::color::Color;

    use super::*;

    /// The options for an image of 64 by 32.
    fn read(json: &str) -> Result<SpriteOptions> {
        let mut request = Request::default();
        request.read(Value::from_json(&json.parse().unwrap()).as_arg(), None)?;
        request.select_cell(vec2(64.0, 32.0)).map(|()| request.options)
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
