//! Tiled maps: their data, their collisions and their pictures.

mod support;

use std::io::{Cursor, Write};

use base64::Engine;
use gamehost_engine::assets::Assets;
use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Rect, vec2};
use gamehost_engine::draw::tilemap::Canvas;
use gamehost_engine::draw::{Painter, Rasterizer, View};
use gamehost_engine::kit::collide::{Obstacles, move_box, raycast};
use gamehost_engine::kit::grid::{self, PathOptions};
use gamehost_engine::kit::tilemap::{TileLayer, TileMap};
use gamehost_engine::value::{Stamped, Value, Watch};
use image::{ImageFormat, RgbImage};

const COLORS: [(char, [u8; 3]); 6] = [
    ('r', [255, 0, 0]),
    ('g', [0, 255, 0]),
    ('b', [0, 0, 255]),
    ('w', [255, 255, 255]),
    ('d', [128, 0, 0]),
    ('.', [0, 0, 0]),
];

/// Tiles of 2 by 2. 1 is red, 2 green and one-way, 3 has four colours and is not solid, and 4 shows 1 then 2.
const TILESET: &str = r#"<tileset name="t" tilewidth="2" tileheight="2" tilecount="4" columns="4">
 <image source="sheet.png" width="8" height="2"/>
 <tile id="1" type="ledge"><properties><property name="one_way" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile>
 <tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="200"/></animation></tile>
</tileset>"#;

/// Tile 10 is 2 by 4, from a collection of images.
const COLLECTION: &str = r#"<tileset firstgid="5" name="c" tilewidth="2" tileheight="4" tilecount="1" columns="0">
 <tile id="5"><image source="../art/tall.png" width="2" height="4"/></tile></tileset>"#;

fn png(rows: &[&str]) -> Vec<u8> {
    let color = |x: u32, y: u32| {
        let letter = rows[y as usize].chars().nth(x as usize).unwrap();
        COLORS.iter().find(|(name, _)| *name == letter).unwrap().1.into()
    };
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(rows[0].len() as u32, rows.len() as u32, color)
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A map of 4 by 2 tiles around `body`.
fn tmx(body: &str) -> String {
    let size = r#"width="4" height="2" tilewidth="2" tileheight="2""#;
    let tileset = r#"<tileset firstgid="1" source="../art/t.tsx"/>"#;
    format!("<map version=\"1.10\" orientation=\"orthogonal\" {size}>\n{tileset}{COLLECTION}\n{body}</map>")
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes} width="4" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn game(map: &str) -> Assets {
    support::in_memory(&[
        ("maps/a.tmx", map.as_bytes()),
        ("maps/loop.tx", br#"<template><object template="loop.tx"/></template>"#),
        (
            "maps/ledge.tx",
            br#"<template><tileset firstgid="1" source="../art/t.tsx"/><object gid="2"/></template>"#,
        ),
        ("art/t.tsx", TILESET.as_bytes()),
        ("art/sheet.png", &png(&["rrggrg..", "rrggbw.."])),
        ("art/tall.png", &png(&["ww", "bb", "bb", "bb"])),
    ])
}

fn data(assets: &Assets) -> Value {
    assets.load::<TileMap>("maps/a.tmx").unwrap().data().clone()
}

fn handle(assets: &Assets, name: &str) -> Value {
    data(assets).get("layers").unwrap().get(name).unwrap().clone()
}

fn obstacles(value: &Value, assets: &Assets) -> std::rc::Rc<Obstacles> {
    Obstacles::read(value.as_arg(), assets, &Stamped::new(Watch::Obstacles)).unwrap()
}

fn render(size: (u32, u32), draw: impl FnOnce(&mut Painter)) -> RgbImage {
    let mut painter = Painter::default();
    painter.begin(View { background: Some(Color::BLACK), ..View::new(vec2(size.0 as f32, size.1 as f32)) });
    draw(&mut painter);
    Rasterizer::default().picture(&painter.frame())
}

/// The picture's rows as letters, with a space between rows.
fn letters(picture: &RgbImage) -> String {
    let letter = |pixel: &image::Rgb<u8>| {
        COLORS.iter().find(|(_, color)| *color == pixel.0).map_or('?', |(name, _)| *name)
    };
    picture.rows().map(|row| row.map(letter).collect()).collect::<Vec<String>>().join(" ")
}

fn drawn(map: &str, only: Option<&str>, at: [f64; 2], seconds: f64) -> String {
    let assets = &game(map);
    let map = assets.load::<TileMap>("maps/a.tmx").unwrap();
    letters(&render((8, 4), |painter| map.draw(only, Canvas { painter, assets, at, seconds }).unwrap()))
}

fn still(body: &str) -> String {
    drawn(&tmx(body), None, [0.0; 2], 0.0)
}

#[test]
fn tiles_flip_and_animate() {
    let map = tmx(&layer("", "3,2147483651,1073741827,536870915,4,0,99,0"));
    assert_eq!(drawn(&map, None, [0.0; 2], 0.0), "rggrbwrb bwwbrggw rr...... rr......");
    let frames = [0.09, 0.1, 0.29, 0.3].map(|seconds| drawn(&map, None, [0.0, -2.0], seconds).remove(0));
    assert_eq!(frames, ['r', 'g', 'g', 'r']);
}

#[test]
fn groups_pass_on_offset_opacity_tint_and_hiding() {
    let hidden = format!(r#"<group name="secret" visible="0">{}</group>"#, layer("", "0,0,0,0,0,0,0,2"));
    let inner = layer(r#"offsety="1" opacity="0.5""#, "1,0,0,0,0,0,0,0") + &layer("", "0,3,0,0,0,0,0,0");
    let map = tmx(&format!(r##"<group offsetx="1" tintcolor="#ff0000">{inner}</group>{hidden}"##));
    assert_eq!(drawn(&map, None, [0.0; 2], 0.0), "...r.... .dd.r... .dd..... ........");
    assert_eq!(drawn(&map, Some("secret"), [0.0; 2], 0.0), "........ ........ ......gg ......gg");
}

#[test]
fn a_tall_tile_shows_while_its_cell_is_out_of_view() {
    let map = tmx(&layer("", "0,0,0,0,10,0,0,0"));
    assert_eq!(drawn(&map, None, [0.0, 2.5], 0.0), "........ ........ ........ ww......");
}

#[test]
fn images_repeat_and_lag_and_tile_objects_turn() {
    let image = |attributes| {
        format!(
            r#"<imagelayer {attributes}><image source="../art/tall.png" width="2" height="4"/></imagelayer>"#
        )
    };
    assert_eq!(
        still(&image(r#"repeatx="1" offsetx="1" offsety="2""#)),
        "........ ........ wwwwwwww bbbbbbbb"
    );
    assert_eq!(
        drawn(&tmx(&image(r#"parallaxx="0""#)), None, [-500.0, 3.0], 0.0),
        "........ ........ ........ ....ww.."
    );
    let objects = r#"<objectgroup><object gid="1" x="0" y="4" width="4" height="2"/><object gid="2" x="0" y="2" visible="0"/>
        <object gid="10" x="4" y="0" rotation="90"/><object template="ledge.tx" x="6" y="4"/></objectgroup>"#;
    assert_eq!(still(objects), "....bbbw ....bbbw rrrr..gg rrrr..gg");
}

#[test]
fn an_infinite_map_reaches_below_zero() {
    let chunk = r#"<layer name="a" width="4" height="2"><data encoding="csv">
        <chunk x="-17" y="-1" width="2" height="1">1,2</chunk></data></layer>"#;
    let map = tmx(chunk).replace("<map ", "<map infinite=\"1\" ");
    assert_eq!(drawn(&map, None, [34.0, 2.0], 0.0), "rrgg.... rrgg.... ........ ........");
    let assets = game(&map);
    let tiles = TileLayer::read(handle(&assets, "a").as_arg(), &assets).unwrap();
    assert_eq!([-34.1, -34.0, -32.0, 1e300].map(|x| tiles.tile(tiles.cell_at([x, -0.5]))), [0, 1, 2, 0]);
}

#[test]
fn only_what_is_in_view_is_drawn() {
    // Drawing all of it even three times would pass the limit on draw calls.
    let cells = vec!["1"; 1_000_000].join(",");
    let map = tmx(&layer("", &cells)).replace(r#"width="4" height="2""#, r#"width="1000" height="1000""#);
    let assets = &game(&map);
    let map = assets.load::<TileMap>("maps/a.tmx").unwrap();
    let picture = render((4, 1), |painter| {
        for _ in 0..1000 {
            map.draw(None, Canvas { painter, assets, at: [-1998.0, -1000.0], seconds: 0.0 }).unwrap();
        }
    });
    assert_eq!(letters(&picture), "rr..");
}

#[test]
fn objects_are_boxes_from_their_top_left() {
    let assets = game(&tmx(r##"<properties><property name="tune" type="file" value="../a.ogg"/>
        <property name="drag" type="float" value="0.1"/><property name="unset" type="color" value=""/></properties>
        <objectgroup name="things" offsetx="10"><object id="1" name="a &amp; b" gid="2" x="1" y="5" width="2" height="2">
        <properties><property name="hp" type="int" value="3"/></properties></object>
        <object id="2" type="path" x="5" y="5"><polyline points="0,0 -2,3"/></object></objectgroup>
        <objectgroup name="things"/>"##));
    let json = |name| data(&assets).get(name).unwrap().to_json();
    assert_eq!(json("properties"), r#"{"drag":0.1,"tune":"a.ogg","unset":""}"#);
    assert_eq!(
        json("objects"),
        concat!(
            r#"[{"class":"ledge","h":2,"id":1,"name":"a & b","properties":{"hp":3,"one_way":true},"w":2,"x":11,"y":3},"#,
            r#"{"class":"path","h":3,"id":2,"name":"","points":[{"x":15,"y":5},{"x":13,"y":8}],"#,
            r#""properties":{},"shape":"polyline","w":2,"x":13,"y":5}]"#,
        )
    );
    let objects = obstacles(data(&assets).get("objects").unwrap(), &assets);
    let ends = |y, dy| move_box(Rect { x: 11.0, y, w: 1.0, h: 1.0 }, [0.0, dy], &objects).unwrap().y;
    assert_eq!([ends(0.0, 9.0), ends(9.0, -9.0)], [2.0, 0.0], "it is solid from above only");
    let problem = TileLayer::read(handle(&assets, "things#2").as_arg(), &assets).err().unwrap();
    assert_eq!(&*problem.message, "the layer \"things#2\" is not a tile layer");
}

#[test]
fn a_changed_layer_is_small_data_that_draws_and_collides() {
    let assets = &game(&tmx(&layer(r#"name="ground""#, "0,0,0,0,1,2,3,0")));
    let read = |value: &Value| TileLayer::read(value.as_arg(), assets).unwrap();
    let ground = handle(assets, "ground");
    let change = |handle: &Value, [x, y]: [f32; 2], tile| {
        let layer = TileLayer::unchanged(handle.as_arg(), assets)?;
        let edits = layer.read_edits(Value::from(vec2(x, y)).as_arg(), Some(layer.known(tile)?))?;
        layer.changes_for(handle.as_arg(), edits)
    };
    assert_eq!(
        change(&ground, [1.0, 3.0], 0).unwrap().to_json(),
        r#"{"cells":["0,1",0],"map":"maps/a.tmx"}"#
    );
    let changes = Value::map([("0,1", Value::Int(0))]);
    let dug = Value::map([("changes", changes), ("map", "maps/a.tmx".into()), ("name", "ground".into())]);
    assert_eq!(
        change(&dug, [0.0, 2.0], 1).unwrap().to_json(),
        r#"{"cells":["0,1",false],"map":"maps/a.tmx"}"#
    );
    assert!(change(&dug, [0.0, 0.0], 5).is_err() && change(&dug, [-1.0, 0.0], 1).is_err());
    let picture = render((8, 1), |painter| {
        read(&dug).draw(Canvas { painter, assets, at: [0.0, -2.0], seconds: 0.0 }).unwrap()
    });
    assert_eq!(letters(&picture), "..ggrg..");
    assert_eq!(read(&dug).properties(Some(2)).unwrap().to_json(), r#"{"class":"ledge","one_way":true}"#);
    let found = read(&ground).find(Some(Rect { x: 2.0, y: 0.0, w: 2.0, h: 9.0 })).unwrap();
    assert_eq!(found.to_json(), r#"[{"h":2,"tile":2,"w":2,"x":2,"y":2}]"#);

    let ends = |value: &Value, x, y, dy| {
        let obstacles = obstacles(value, assets);
        move_box(Rect { x, y, w: 2.0, h: 1.0 }, [0.0, dy], &obstacles).unwrap().y
    };
    assert_eq!([0.0, 2.0, 4.0].map(|x| ends(&ground, x, -50.0, 100.0)), [1.0, 1.0, 50.0]);
    assert_eq!([0.0, 2.0, 4.0].map(|x| ends(&ground, x, 50.0, -100.0)), [4.0, -50.0, -50.0]);
    let lift =
        Value::map([("x", 0.0), ("y", 9.0), ("w", 2.0), ("h", 2.0)].map(|(name, size)| (name, size.into())));
    assert_eq!(ends(&Value::list([dug, lift]), 0.0, -50.0, 100.0), 8.0);
    let obstacles = obstacles(&ground, assets);
    assert_eq!(raycast([-61.0, -30.0], [67.0, 34.0], &obstacles).unwrap().point, [3.0, 2.0]);
    assert!(move_box(Rect { x: -1e308, y: 1e308, w: 1e308, h: 1e308 }, [1e308, -1e308], &obstacles).is_ok());

    let [from, to] = [vec2(0.5, 0.5), vec2(5.0, 3.0)].map(Value::from);
    let path =
        grid::path(ground.as_arg(), from.as_arg(), to.as_arg(), PathOptions::default(), assets).unwrap();
    assert_eq!(path, Value::list([vec2(3.0, 1.0), vec2(5.0, 1.0), vec2(5.0, 3.0)]));
}

#[test]
fn a_whole_layer_can_be_one_way() {
    let property = r#"<properties><property name="one_way" type="bool" value="true"/></properties><data"#;
    let assets = game(&tmx(&layer(r#"name="a" offsety="5""#, "1,0,0,0,0,0,0,0").replace("<data", property)));
    let obstacle = TileLayer::read(handle(&assets, "a").as_arg(), &assets).unwrap().obstacle([0, 0]).unwrap();
    assert_eq!((obstacle.low, obstacle.one_way), ([0.0, 5.0], true));
}

#[test]
fn unsupported_damaged_and_oversized_maps_say_so() {
    let good = tmx(&layer("", "0,0,0,0,0,0,0,0"));
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![0; 1 << 24]).unwrap();
    let bomb = layer("", &base64::engine::general_purpose::STANDARD.encode(bomb.finish().unwrap()));
    for (map, expected) in [
        (good.replace("orthogonal", "oblique"), "the orientation \"oblique\" is not supported"),
        ("{\"width\": 4}".to_owned(), "it is not a Tiled map"),
        ("{\"defs\": {}, \"levels\": []}".to_owned(), "it is an LDtk file"),
        ("return { version = 1 }".to_owned(), "it is Tiled's export as a script"),
        (TILESET.to_owned(), "it is a tileset, and not a Tiled map"),
        (good.replace("\"csv\"", "\"runes\""), "the tile layer format \"runes\" is not supported"),
        (good.replace("t.tsx", "u.tsx"), "\"art/u.tsx\": there is no such file"),
        (good.replace("../art/t.tsx", "../../t.tsx"), "is outside the game's folder"),
        (good.replace("0,0,0,0,", ""), "line 4: the file is damaged: a layer does not hold its 8 tiles"),
        (tmx(&bomb.replace("\"csv\"", "\"base64\" compression=\"zlib\"")), "does not hold its 8 tiles"),
        (good.replace("width=\"4\"", "width=\"99999999\""), "cells in the map's layers is over the limit"),
        (
            good.replacen("width=\"4\"", "width=\"4000000000\"", 1),
            "cells in the map's layers is over the limit",
        ),
        (good.replace("tilecount=\"1\"", "tilecount=\"200000000\""), "tilesets is over the limit"),
        (good.replace("<data", "<layer/><data"), "out of place"),
        (tmx(&"<group>".repeat(100_000)), "the depth of groups and properties is over the limit"),
        (tmx("<objectgroup><object template=\"loop.tx\"/></objectgroup>"), "a template inside a template"),
    ] {
        let problem = game(&map).load::<TileMap>("maps/a.tmx").err().expect(expected);
        assert!(
            problem.message.starts_with("\"maps/a.tmx\": ") && problem.message.contains(expected),
            "{problem}"
        );
    }
    for length in 0..good.len() {
        assert!(game(&good[..length]).load::<TileMap>("maps/a.tmx").is_err(), "cut at {length}");
    }
}

#[test]
fn the_oldest_forms_open() {
    let cells = r#"<tile gid="2"/><tile/><tile gid="3"/><tile/><tile/><tile/><tile/><tile gid="1"/>"#;
    let map = format!(
        r#"<map width="4" height="2" tilewidth="2" tileheight="2"><tileset firstgid="1" tilewidth="2" tileheight="2">
        <image source="../art/sheet.png" trans="00ff00"/></tileset>
        <layer width="4" height="2"><data>{cells}</data></layer></map>"#
    );
    assert_eq!(drawn(&map, None, [0.0; 2], 0.0), "....r... ....bw.. ......rr ......rr");
}

#[test]
fn parallax_rests_where_the_editor_has_it() {
    let image = r#"<imagelayer parallaxx="0"><image source="../art/tall.png"/></imagelayer>"#;
    for (version, first_row) in [("1.10.2", "..ww.... "), ("1.11.0", "......ww ")] {
        let map =
            tmx(image).replace("<map ", &format!(r#"<map tiledversion="{version}" parallaxoriginx="2" "#));
        assert!(drawn(&map, None, [0.0; 2], 0.0).starts_with(first_row), "{version}");
    }
}

#[test]
fn a_fitted_object_keeps_its_shape() {
    let tileset = TILESET.replace("<tileset ", "<tileset firstgid=\"20\" fillmode=\"preserve-aspect-fit\" ");
    let object = r#"<objectgroup><object gid="20" x="0" y="2" width="6" height="2"/></objectgroup>"#;
    let body = tileset.replace("sheet.png", "../art/sheet.png") + object;
    assert_eq!(still(&body), "..rr.... ..rr.... ........ ........");
}

#[test]
fn json_and_xml_give_the_same_data_with_the_defaults_of_classes() {
    let project = br##"{"propertyTypes": [
        {"type": "class", "name": "Lock", "members": [{"name": "key", "type": "color", "value": "#ff00ff00"},
            {"name": "turns", "type": "float", "value": 1}]},
        {"type": "class", "name": "Door", "members": [{"name": "hp", "type": "int", "value": 3},
            {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"turns": 2}}]}]}"##;
    let xml = br##"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="o">
        <object id="1" template="../kit/door.tx" x="4" rotation="90" visible="0"><properties>
        <property name="lock" type="class" propertytype="Lock"><properties>
        <property name="key" type="color" value="#ffff0000"/></properties></property></properties></object></objectgroup></map>"##;
    let json = br##"{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup",
        "name": "o", "objects": [{"id": 1, "template": "../kit/door.tj", "x": 4, "rotation": 90, "visible": false,
        "properties": [{"name": "lock", "type": "class", "propertytype": "Lock", "value": {"key": "#ffff0000"}}]}]}]}"##;
    let assets = support::in_memory(&[
        ("game.tiled-project", project),
        ("maps/a.tmx", xml),
        ("maps/a.tmj", json),
        (
            "kit/door.tx",
            br#"<template><object type="Door" width="2" height="6"><ellipse/><properties>
            <property name="sound" type="file" value="creak.wav"/></properties></object></template>"#,
        ),
        (
            "kit/door.tj",
            br#"{"object": {"type": "Door", "width": 2, "height": 6, "ellipse": true,
            "properties": [{"name": "sound", "type": "file", "value": "creak.wav"}]}}"#,
        ),
    ]);
    for path in ["maps/a.tmx", "maps/a.tmj"] {
        assert_eq!(
            assets.load::<TileMap>(path).unwrap().data().get("objects").unwrap().to_json(),
            concat!(
                r#"[{"class":"Door","h":6,"id":1,"name":"","properties":{"hp":3,"#,
                r#""lock":{"key":16711680,"turns":2},"sound":"kit/creak.wav"},"#,
                r#""rotation":1.5707963267948966,"shape":"ellipse","visible":false,"w":2,"x":4,"y":0}]"#,
            )
        );
    }
    assert!(assets.take_warnings().is_empty());
}

#[test]
fn a_broken_project_file_is_an_error_once_a_class_needs_it() {
    let assets = support::in_memory(&[
        ("a.tiled-project", b"{<<<"),
        ("a.tmx", br#"<map tilewidth="1" tileheight="1"/>"#),
        (
            "b.tmx",
            br#"<map tilewidth="1" tileheight="1"><objectgroup><object type="Door"/></objectgroup></map>"#,
        ),
    ]);
    assert!(assets.load::<TileMap>("a.tmx").is_ok());
    let problem = assets.load::<TileMap>("b.tmx").err().unwrap();
    assert!(
        problem.message.contains("class \"Door\": \"a.tiled-project\": the file is damaged"),
        "{problem}"
    );
}

#[test]
fn the_background_lies_under_the_whole_map() {
    let map = tmx(&layer(r#"name="a""#, "1,0,0,0,0,0,0,0")).replacen(
        "<map",
        r##"<map backgroundcolor="#0000ff""##,
        1,
    );
    assert_eq!(drawn(&map, None, [-1.0, 1.0], 0.0), "........ rbbbbbb. rbbbbbb. bbbbbbb.");
    assert_eq!(drawn(&map, Some("a"), [0.0; 2], 0.0), "rr...... rr...... ........ ........");
    let empty = |attributes: &str| {
        drawn(&format!(r#"<map tilewidth="2" tileheight="2" {attributes}/>"#), None, [0.0; 2], 0.0)
    };
    assert_eq!(empty(r##"infinite="1" backgroundcolor="#80ff0000""##), ["dddddddd"; 4].join(" "));
    assert_eq!(
        empty(r##"width="2" height="1" orientation="isometric" backgroundcolor="#00ff00""##),
        "ggg..... ggg..... ggg..... ........"
    );
}

#[test]
fn an_image_s_own_size_counts_and_not_the_one_that_was_saved() {
    let map = |tilesets: &str, cells| {
        format!(
            r#"<map width="4" height="2" tilewidth="2" tileheight="2">{tilesets}{}</map>"#,
            layer("", cells)
        )
    };
    for size in [r#"width="1" height="1""#, r#"width="9" height="9""#] {
        let collection = COLLECTION.replace(r#"width="2" height="4"/>"#, &format!("{size}/>"));
        assert_eq!(
            drawn(&map(&collection, "0,0,0,0,10,0,0,0"), None, [0.0; 2], 0.0),
            "ww...... bb...... bb...... bb......"
        );
        let image =
            format!(r#"<imagelayer repeatx="1"><image source="../art/tall.png" {size}/></imagelayer>"#);
        assert_eq!(still(&image), "wwwwwwww bbbbbbbb bbbbbbbb bbbbbbbb");
    }
    let sheet = |count, columns| {
        format!(
            r#"<tileset firstgid="1" tilewidth="2" tileheight="2" tilecount="{count}" columns="{columns}">
            <image source="../art/sheet.png" width="{}" height="2"/></tileset>"#,
            columns * 2
        )
    };
    let grown = map(&sheet(1, 1), "1,2,3,0,0,0,0,0");
    assert_eq!(drawn(&grown, None, [0.0; 2], 0.0), "rrggrg.. rrggbw.. ........ ........");
    let followed =
        map(&(sheet(1, 1) + &COLLECTION.replace(r#"firstgid="5""#, r#"firstgid="2""#)), "1,2,3,0,0,0,0,0");
    assert_eq!(drawn(&followed, None, [0.0; 2], 0.0), "rr...... rr...... ........ ........");
    for (tileset, is_renumbered) in [(sheet(1, 1), false), (sheet(4, 4), false), (sheet(4, 2), true)] {
        let assets = game(&map(&tileset, "1,0,0,0,0,0,0,0"));
        data(&assets);
        assert_eq!(
            assets.take_warnings().concat().contains("now has 4 columns of tiles and not 2"),
            is_renumbered
        );
    }
}

#[test]
fn an_unknown_type_of_layer_is_named() {
    for map in [
        tmx(r#"<newkind id="1" name="ground"/>"#),
        tmx(r#"<group><newkind name="ground"><data/></newkind></group>"#),
        r#"{"tilewidth": 1, "tileheight": 1, "layers": [{"name": "ground", "type": "newkind"}]}"#.to_owned(),
        r#"{"layers": [{"type": "group", "layers": [{"name": "ground", "type": "newkind"}]}]}"#.to_owned(),
    ] {
        let problem = game(&map).load::<TileMap>("maps/a.tmx").err().unwrap();
        assert!(problem.message.contains(r#"the layer "ground" is of the type "newkind""#), "{problem}");
    }
    data(&game(&tmx(r#"<editorsettings><export target="a.lua"/></editorsettings><notes by="a tool"/>"#)));
}

#[test]
fn a_text_object_is_drawn_in_its_box() {
    let show = |map: String| {
        let assets = &game(&map);
        let object = data(assets).get("objects").unwrap().to_json();
        assert!(object.contains(r#""text":"Hi hi""#), "{object}");
        let map = assets.load::<TileMap>("maps/a.tmx").unwrap();
        render((120, 120), |painter| {
            map.draw(None, Canvas { painter, assets, at: [0.0; 2], seconds: 0.0 }).unwrap()
        })
    };
    let text = |object: &str, text: &str| {
        show(tmx(&format!(
            r##"<objectgroup><object x="50" y="10" width="60" height="100" {object}>
            <text color="#ff0000" {text}>Hi hi</text></object></objectgroup>"##
        )))
    };
    let ink = |picture: RgbImage| {
        let inked = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 != [0; 3]);
        inked.fold([999, 999, 0, 0], |[l, t, r, b], (x, y, _)| [l.min(x), t.min(y), r.max(x), b.max(y)])
    };
    let plain = text("", "");
    let [left, top, right, bottom] = ink(plain.clone());
    assert!(left >= 50 && top >= 10 && (70..95).contains(&right) && (20..30).contains(&bottom));
    let [.., right, bottom] = ink(text("", r#"halign="right" valign="bottom""#));
    assert!((106..110).contains(&right) && (100..110).contains(&bottom));
    let [.., right, bottom] = ink(text("", r#"pixelsize="36" wrap="1""#));
    assert!(right < 110 && bottom > 70);
    let [left, _, right, bottom] = ink(text(r#"rotation="90""#, ""));
    assert!(left > 28 && right < 50 && bottom > 30);
    assert_eq!(ink(text(r#"visible="0""#, "")), [999, 999, 0, 0]);
    for style in ["bold", "italic", "underline", "strikeout"] {
        assert!(text("", &format!(r#"{style}="1""#)) != plain, "{style}");
    }
    let json = r##"{"tilewidth": 2, "tileheight": 2, "layers": [{"type": "objectgroup", "objects": [{"x": 50, "y": 10,
        "width": 60, "height": 100, "text": {"text": "Hi hi", "color": "#ff0000", "bold": true}}]}]}"##;
    assert!(show(json.to_owned()) == text("", r#"bold="1""#));
}

#[test]
fn paths_step_between_neighbours_in_every_orientation() {
    for (orientation, steps) in [
        (r#""isometric""#, 4),
        (r#""staggered" staggeraxis="y" staggerindex="odd""#, 7),
        (r#""staggered" staggeraxis="x" staggerindex="even""#, 3),
        (r#""hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="8""#, 3),
        (r#""hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8""#, 3),
    ] {
        let map = tmx(&layer(r#"name="a""#, "0,0,0,0,0,0,0,0")).replace("\"orthogonal\"", orientation);
        let assets =
            &game(&map.replacen(r#"tilewidth="2" tileheight="2""#, r#"tilewidth="16" tileheight="16""#, 1));
        let ground = handle(assets, "a");
        let layer = TileLayer::read(ground.as_arg(), assets).unwrap();
        let [from, to] = [[0, 0], [3, 1]].map(|cell| Value::from(layer.center_of(cell)));
        let path =
            grid::path(ground.as_arg(), from.as_arg(), to.as_arg(), PathOptions::default(), assets).unwrap();
        let mut points = path.as_arg().items(|point| point.point()).unwrap();
        assert_eq!(points.len(), steps, "{orientation}");
        points.insert(0, layer.center_of([0, 0]));
        assert!(
            points
                .windows(2)
                .all(|pair| (pair[0].x - pair[1].x).abs().max((pair[0].y - pair[1].y).abs()) <= 16.0)
        );
        let refusal = TileLayer::read_square(ground.as_arg(), assets).err().unwrap();
        assert!(refusal.message.contains("only an orthogonal map"), "{refusal}");
    }
}

/// Draws each map in `folder` that has a picture in `expected/`, and counts them.
fn compare_with_tiled(folder: &str, tolerance: u8) -> usize {
    let assets = &support::assets_in(support::test_data(folder));
    let mut compared = 0;
    for path in assets.source().list() {
        let Some(name) = path.strip_suffix(".tmx").or(path.strip_suffix(".tmj")) else { continue };
        let map = assets.load::<TileMap>(&path).unwrap();
        let Some(expected) =
            assets.find(&format!("expected/{}.png", name.trim_start_matches("folder/"))).unwrap()
        else {
            continue;
        };
        let expected = image::load_from_memory(&expected).unwrap().to_rgba8();
        // The expected pictures leave it out.
        let Color { r, g, b, .. } =
            map.data().get("background").map_or(Color::BLACK, |color| color.as_arg().color().unwrap());
        let background = [r, g, b];
        let found = render(expected.dimensions(), |painter| {
            map.draw(None, Canvas { painter, assets, at: [0.0; 2], seconds: 0.0 }).unwrap();
        });
        for ((x, y, expected), found) in expected.enumerate_pixels().zip(found.pixels()) {
            let alpha = f64::from(expected[3]) / 255.0;
            let over_background = |part: usize| {
                (f64::from(expected[part]) * alpha + f64::from(background[part]) * (1.0 - alpha)).round()
                    as u8
            };
            let is_near = (0..3).all(|part| found[part].abs_diff(over_background(part)) <= tolerance);
            assert!(is_near, "{path} at {x}, {y}: {found:?} for {expected:?}");
        }
        compared += 1;
    }
    compared
}

#[test]
#[ignore = "needs GAMEHOST_TEST_DATA"]
fn the_reference_maps_draw_as_tiled_draws_them() {
    assert_eq!(compare_with_tiled("tiled", 0), 9);
}

#[test]
#[ignore = "needs GAMEHOST_TEST_DATA"]
fn tiled_s_own_examples_draw_as_it_draws_them() {
    // Qt rounds a layer's opacity another way.
    assert_eq!(compare_with_tiled("tiled-examples", 2), 10);
}
