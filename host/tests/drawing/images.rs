use std::f64::consts::FRAC_PI_2;

use gamehost_engine::base::geometry::Lens;
use gamehost_engine::base::math::{Rect, Vec2};
use gamehost_engine::draw::SpriteOptions;

use super::*;

fn part(x: f64, y: f64, w: f64, h: f64) -> SpriteOptions {
    SpriteOptions { source: Some(Rect { x, y, w, h }), ..SpriteOptions::default() }
}

#[test]
fn every_option_moves_the_right_pixels() {
    let plain = SpriteOptions::default();
    for (options, wanted) in [
        (plain, ".... .RGB .W.R ...."),
        (SpriteOptions { flip_x: true, ..plain }, ".... .BGR .R.W ...."),
        (SpriteOptions { flip_y: true, ..plain }, ".... .W.R .RGB ...."),
        (SpriteOptions { flip_diagonal: true, ..plain }, ".... .RW. .G.. .BR."),
        (SpriteOptions { flip_diagonal: true, flip_x: true, ..plain }, ".... .WR. ..G. .RB."),
        (SpriteOptions { origin: vec2(2.0, 1.0), ..plain }, "GB.. .R.. .... ...."),
        (SpriteOptions { origin: vec2(0.0, 1.0), rotation: FRAC_PI_2, ..plain }, ".... WR.. .G.. RB.."),
        (SpriteOptions { tint: RED, ..plain }, ".... .R.. .R.R ...."),
        (part(1.0, 0.0, 2.0, 1.0), ".... .GB. .... ...."),
        (part(-1.0, 1.0, 3.0, 9.0), ".... ..W. .... ...."),
        (part(5.0, 0.0, 2.0, 2.0), ".... .... .... ...."),
        (SpriteOptions { scale: vec2(2.0, 3.0), ..part(1.0, 0.0, 1.0, 1.0) }, ".... .GG. .GG. .GG."),
    ] {
        for pixel_art in [false, true] {
            let view = View { pixel_art, ..view(4.0, 4.0) };
            let picture = paint(view, |painter| painter.sprite(&sheet("RGB W.R"), vec2(1.2, 1.2), &options));
            assert_eq!(letters(&picture), wanted, "{options:?}");
        }
    }
}

#[test]
fn a_repeated_sprite_is_drawn_as_any_other() {
    let mut png = std::io::Cursor::new(Vec::new());
    rgba("RGB W.R").write_to(&mut png, image::ImageFormat::Png).unwrap();
    let assets = in_memory(&[("a.png", png.get_ref())]);
    let plain = view(8.0, 6.0);
    let views = [
        View { scale: 2.0, ..plain.clone() },
        View { pixel_art: true, ..plain.clone() },
        View { palette: vec![(RED, GREEN)], ..plain.clone() },
        plain,
    ];
    let scopes: [fn(&mut Painter); 4] = [
        |_| (),
        |painter| painter.translate(vec2(-1.25, 0.75)),
        |painter| painter.clip(vec2(1.0, 1.0), vec2(5.0, 4.0)),
        |painter| painter.scale(vec2(2.0, 1.0)),
    ];
    let places = [-3.0, -0.6, -0.5, 0.0, 0.49, 0.5, 1.5, 2.6, 3.5, 4.4, 4.5, 5.0, 5.5, 9.0];
    for (view, scope) in views.iter().flat_map(|view| scopes.map(|scope| (view, scope))) {
        for at in places.iter().flat_map(|x| places.map(|y| vec2(*x, y))) {
            let repeated = paint(view.clone(), |painter| {
                scope(painter);
                painter.image(&assets, "a.png")?;
                painter.repeated_sprite(b"a.png", at).unwrap()
            });
            let wanted = paint(view.clone(), |painter| {
                scope(painter);
                painter.sprite(&sheet("RGB W.R"), at, &SpriteOptions::default())
            });
            assert_eq!(letters(&repeated), letters(&wanted), "at {at:?} in {view:?}");
        }
    }
}

#[test]
fn cells_count_along_rows() {
    let cell = |number| {
        let mut options = SpriteOptions::default();
        options.select_cell(vec2(50.0, 32.0), vec2(16.0, 16.0), number).map(|()| options)
    };
    assert_eq!(cell(4.9).unwrap(), part(16.0, 16.0, 16.0, 16.0));
    assert_eq!(&*cell(6.0).unwrap_err().message, "there is no frame 6: they go from 0 to 5");
    assert!(cell(-1.0).is_err());
    assert!(SpriteOptions::default().select_cell(vec2(8.0, 8.0), Vec2::ZERO, 0.0).is_err());
}

#[test]
fn smooth_scaling_blends_and_pixel_art_does_not() {
    let stretch = |pixel_art| {
        let options = SpriteOptions { scale: vec2(2.0, 1.0), ..SpriteOptions::default() };
        paint(View { pixel_art, ..view(4.0, 1.0) }, |painter| {
            painter.sprite(&sheet("RB"), Vec2::ZERO, &options)
        })
    };
    assert_eq!(letters(&stretch(true)), "RRBB");
    assert_eq!([0, 1, 2, 3].map(|x| at(&stretch(false), x, 0)), [0xFF0000, 0xBF0040, 0x4000BF, 0x0000FF]);
}

#[test]
fn smooth_scaling_has_no_dark_edge_and_no_bleeding() {
    for rotation in [0.0, 0.3] {
        let options = SpriteOptions { scale: vec2(9.3, 9.3), rotation, ..SpriteOptions::default() };
        let on_white = View { background: Some(WHITE), ..view(60.0, 60.0) };
        let picture =
            paint(on_white, |painter| painter.sprite(&sheet("... .W. ..."), vec2(15.0, 5.0), &options));
        assert!(picture.pixels().all(|pixel| pixel.0 == [255; 3]));

        let options = SpriteOptions { source: part(1.0, 1.0, 2.0, 1.0).source, ..options };
        let picture =
            paint(view(60.0, 60.0), |p| p.sprite(&sheet("GGGG GRRG GGGG"), vec2(15.0, 5.0), &options));
        assert!(picture.pixels().all(|pixel| pixel[1] == 0));
        assert_within_share(area(&picture), 2.0 * 9.3 * 9.3, 0.03);
    }
}

#[test]
fn tiles_have_no_seams_at_any_zoom_or_angle() {
    let tiles = sheet("GGGGG GRRRG GRRRG GRRRG GGGGG");
    for step in 0..80 {
        let lens = Some(Lens {
            companion: [None; 2],
            center: vec2(0.37 * step as f32, 1.5),
            zoom: 0.7 + step as f32 * 0.113,
        });
        let view =
            View { lens, pixel_art: step % 2 == 0, scale: [1.0, 1.5, 2.0][step % 3], ..view(40.0, 30.0) };
        let picture = paint(view, |painter| {
            painter.rotate(if step % 5 == 0 { step as f64 } else { 0.0 });
            (0..40 * 40).try_for_each(|i| {
                let (flip_x, flip_diagonal, tint) = (i % 3 == 0, i % 7 == 0, WHITE.with_alpha(0.4));
                let options = SpriteOptions { flip_x, flip_diagonal, tint, ..part(1.0, 1.0, 3.0, 3.0) };
                painter.sprite(&tiles, vec2((i % 40 - 20) as f32, (i / 40 - 20) as f32) * 3.0, &options)
            })
        });
        assert!(picture.pixels().all(|pixel| pixel.0 == [102, 0, 0]), "step {step}");
    }
}

#[test]
fn the_palette_recolours_sprites_frame_by_frame() {
    let mut pixels = rgba("RGBR");
    pixels[(3, 0)][3] = 10;
    let (image, mut painter) = (Rc::new(Image::from_rgba(pixels)), Painter::default());
    for (palette, wanted, faint) in [
        (vec![(RED, GREEN), (GREEN, RED)], "GRB?", 0x000A00),
        (vec![(RED, BLUE)], "BGB?", 0x00000A),
        (vec![], "RGB?", 0x0A0000),
    ] {
        painter.begin(View { palette, ..view(4.0, 1.0) });
        painter.sprite(&image, Vec2::ZERO, &SpriteOptions::default()).unwrap();
        let picture = Rasterizer::default().picture(&painter.frame());
        assert_eq!((letters(&picture).as_str(), at(&picture, 3, 0)), (wanted, faint));
    }
}

#[test]
fn the_finished_frame_is_an_image_at_device_resolution() {
    let view = View { scale: 2.0, palette: vec![(RED, GREEN), (GREEN, BLUE)], ..view(3.0, 1.0) };
    let picture = paint(view, |painter| {
        assert!(
            scene_sprite(painter, Vec2::ZERO, &SpriteOptions::default())
                .unwrap_err()
                .message
                .contains("post_draw")
        );
        painter.rect(vec2(1.0, 0.0), vec2(0.5, 0.5), RED)?;
        painter.translate(vec2(50.0, 0.0));
        painter.begin_post();
        assert_eq!(layer(painter, "@frame")?.size(), vec2(3.0, 1.0));
        scene_sprite(painter, Vec2::ZERO, &part(1.0, 0.0, 1.0, 1.0))?;
        scene_sprite(painter, vec2(2.0, 0.0), &SpriteOptions { flip_y: true, ..part(1.0, 0.0, 1.0, 1.0) })
    });
    assert_eq!(letters(&picture), "G..... ....G.");
}

#[test]
fn jpeg_loads_and_bad_images_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    RgbImage::from_pixel(9, 7, image::Rgb([200, 100, 50])).save(file("photo.jpg")).unwrap();
    RgbaImage::new(8193, 1).save(file("wide.png")).unwrap();
    rgba("RGB WRG").save(file("whole.png")).unwrap();
    std::fs::write(file("half.png"), &std::fs::read(file("whole.png")).unwrap()[..50]).unwrap();
    std::fs::write(file("words.png"), "hello").unwrap();
    let assets = assets_in(folder.path());
    let photo = assets.load::<Image>("photo.jpg").unwrap().to_rgba();
    assert!(photo.dimensions() == (9, 7) && photo[(4, 4)][0].abs_diff(200) < 4);
    assert_eq!(assets.load::<Image>("whole.png").unwrap().to_rgba(), rgba("RGB WRG"));
    for (name, reason) in [("wide.png", "limit of 8192"), ("half.png", "damaged"), ("words.png", "not a PNG")]
    {
        let message = assets.load::<Image>(name).err().unwrap().message;
        assert!(message.contains(name) && message.contains(reason), "{message}");
    }
}

#[test]
#[ignore = "needs GAMEHOST_TEST_DATA"]
fn all_of_pngsuite_draws_right() {
    let (assets, mut count) = (assets_in(test_data("png")), 0);
    for entry in std::fs::read_dir(test_data("png/expected")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let (wanted, image) =
            (image::open(entry.path()).unwrap().into_rgba8(), assets.load::<Image>(&name).unwrap());
        assert_eq!((image.width(), image.height()), wanted.dimensions(), "{name}");
        let slack = if name.ends_with("16.png") { 1.0 } else { 0.0 };
        for background in [Color::BLACK, WHITE] {
            let view =
                View { background: Some(background), ..view(image.width() as f32, image.height() as f32) };
            let picture =
                paint(view, |painter| painter.sprite(&image, Vec2::ZERO, &SpriteOptions::default()));
            for (got, wanted) in picture.pixels().zip(wanted.pixels()) {
                let alpha = f64::from(wanted[3]) / 255.0;
                for channel in 0..3 {
                    let exact = f64::from(wanted[channel]) * alpha + f64::from(background.r) * (1.0 - alpha);
                    assert!(
                        (f64::from(got[channel]) - exact.round()).abs() <= slack,
                        "{name}: {got:?} {wanted:?}"
                    );
                }
            }
        }
        count += 1;
    }
    assert_eq!(count, 161);
}

fn scene_sprite(painter: &mut Painter, at: Vec2, options: &SpriteOptions) -> Result<()> {
    let scene = layer(painter, "@frame")?;
    painter.sheet_sprite(&scene, at, options)
}

#[test]
fn a_panel_is_whole_whatever_its_border() {
    let panel = |rows, size, border| {
        let options = SpriteOptions { size: Some(size), border, ..SpriteOptions::default() };
        let sharp = View { pixel_art: true, ..view(size.x, size.y) };
        letters(&paint(sharp, |painter| painter.sprite(&sheet(rows), vec2(0.0, 0.0), &options)))
    };
    assert_eq!(panel("RG BW", vec2(4.0, 3.0), [1.0; 4]), "RRRG RRRG BBBW");
    for (left, right, width, wanted) in [
        (2.0, 2.0, 7.0, "RGGGGBW"),
        (9.0, 9.0, 7.0, "RGGGGBW"),
        (1.6, 1.6, 7.0, "RGGGGBW"),
        (3.0, 1.0, 7.0, "RGBBBBW"),
        (4.0, 0.0, 7.0, "RGBWWWW"),
        (0.0, 4.0, 7.0, "RRRRGBW"),
        (0.4, 0.4, 8.0, "RRGGBBWW"),
        (2.0, 2.0, 4.0, "RGBW"),
        (2.0, 2.0, 2.0, "GW"),
    ] {
        assert_eq!(panel("RGBW", vec2(width, 1.0), [left, 0.0, right, 0.0]), wanted, "{left} {right}");
    }
}
