//! LDtk projects: their data, their collisions and their pictures.

mod support;

use std::io::Cursor;
use std::rc::Rc;

use gamehost_engine::assets::{Assets, Memory};
use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::vec2;
use gamehost_engine::draw::tilemap::Canvas;
use gamehost_engine::draw::{Painter, Rasterizer, View};
use gamehost_engine::kit::tilemap::{TileLayer, TileMap};
use gamehost_engine::value::{Arg, Value};
use image::{ImageFormat, RgbaImage};
use serde_json::{Value as Json, json};

const PATH: &str = "maps/a.ldtk";
const COLORS: [(char, [u8; 4]); 7] = [
    ('r', [255, 0, 0, 255]),
    ('g', [0, 255, 0, 255]),
    ('b', [0, 0, 255, 255]),
    ('w', [255, 255, 255, 255]),
    ('d', [128, 0, 0, 255]),
    ('.', [0, 0, 0, 255]),
    ('_', [0; 4]),
];

/// Tiles of 2 by 2: red, green, four colours, and one white pixel.
fn sheet() -> Vec<u8> {
    let pixel = |x, y| {
        let letter = ["rrggrgw_", "rrggbw__"][y as usize].as_bytes()[x as usize];
        COLORS.iter().find(|(name, _)| *name == char::from(letter)).unwrap().1.into()
    };
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(8, 2, pixel).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn with(mut base: Json, more: Json) -> Json {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

fn tile(x: i32, y: i32, id: i32, flips: u8) -> Json {
    json!({ "px": [x, y], "src": [id * 2, 0], "t": id, "f": flips })
}

fn layer(kind: &str, more: Json) -> Json {
    let base = json!({
        "__identifier": kind, "__type": kind, "__cWid": 4, "__cHei": 2, "__gridSize": 2, "__tilesetDefUid": 7,
        "layerDefUid": 1, "intGridCsv": [],
    });
    with(base, more)
}

fn level(name: &str, layers: &[Json]) -> Json {
    json!({
        "identifier": name, "uid": 0, "iid": format!("id of {name}"), "pxWid": 8, "pxHei": 4, "__bgColor": "#000000",
        "layerInstances": layers,
    })
}

fn project(levels: &[Json]) -> Json {
    let values = json!([
        { "value": 2, "identifier": "ladder", "color": "#00FF00", "groupUid": 4 },
        { "value": 1, "identifier": "wall", "color": "#0000FF" },
        { "value": 5, "identifier": "One_way", "color": "#FFFFFF" },
    ]);
    json!({ "jsonVersion": "1.5.3", "levels": levels, "defs": {
        "layers": [
            { "uid": 1, "intGridValues": values, "intGridValuesGroups": [{ "uid": 4, "identifier": "not_solid" }] },
            { "uid": 2, "parallaxFactorX": 0.5, "parallaxScaling": false },
            { "uid": 3, "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": true },
        ],
        "entities": [{ "uid": 9, "tags": ["actor"], "tileRenderMode": "Stretch" }],
        "tilesets": [{
            "uid": 7, "relPath": "../art/sheet.png", "pxWid": 8, "pxHei": 2, "tileGridSize": 2,
            "enumTags": [{ "enumValueId": "Grass", "tileIds": [1] }, { "enumValueId": "OneWay", "tileIds": [1] }],
            "customData": [{ "tileId": 2, "data": "{\"solid\": false}" }, { "tileId": 3, "data": "a star" }],
        }],
    }})
}

fn game(project: &Json) -> Assets {
    support::in_memory(&[(PATH, project.to_string().as_bytes()), ("art/sheet.png", &sheet())])
}

fn game_of(layers: &[Json]) -> Assets {
    game(&project(&[level("A", layers)]))
}

fn field(assets: &Assets, level: Value, name: &str) -> String {
    let map = TileMap::load(PATH, level.as_arg(), 1, assets);
    map.map_or_else(|problem| problem.message.into(), |map| map.data().get(name).unwrap().to_json())
}

fn tiles(assets: &Assets, name: &str, changes: Json) -> TileLayer {
    let map = assets.load::<TileMap>(PATH).unwrap();
    let handle =
        serde_json::from_str(&map.data().get("layers").unwrap().get(name).unwrap().to_json()).unwrap();
    TileLayer::read_any(Value::from_json(&with(handle, json!({ "changes": changes }))).as_arg(), assets)
        .unwrap()
}

/// The rows of a view of 10 by 4 as letters, with a space between rows.
fn letters(assets: &Assets, at: [f64; 2], draw: impl FnOnce(Canvas<'_>)) -> String {
    let mut painter = Painter::default();
    painter.begin(View { background: Some(Color::BLACK), pixel_art: true, ..View::new(vec2(10.0, 4.0)) });
    draw(Canvas { painter: &mut painter, assets, at, seconds: 0.0 });
    let letter = |pixel: &image::Rgb<u8>| {
        COLORS.iter().find(|(_, color)| color[..3] == pixel.0).map_or('?', |(name, _)| *name)
    };
    let picture = Rasterizer::default().picture(&painter.frame());
    picture.rows().map(|row| row.map(letter).collect()).collect::<Vec<String>>().join(" ")
}

fn drawn(assets: &Assets, only: Option<&str>) -> String {
    letters(assets, [0.0; 2], |canvas| assets.load::<TileMap>(PATH).unwrap().draw(only, canvas).unwrap())
}

#[test]
fn a_layer_has_the_name_and_opacity_of_its_definition_where_the_level_has_old_ones() {
    let old = layer("Tiles", json!({ "gridTiles": [tile(0, 0, 0, 0)], "__opacity": 1.0 }));
    let mut project = project(&[level("A", &[old])]);
    project["defs"]["layers"][0] = json!({ "uid": 1, "identifier": "Renamed", "displayOpacity": 0.5 });
    assert_eq!(drawn(&game(&project), Some("Renamed")), "dd........ dd........ .......... ..........");
}

#[test]
fn tiles_stack_flip_shift_and_fade_and_the_level_cuts_them_off() {
    let faint = with(tile(4, 2, 0, 0), json!({ "a": 0.5 }));
    let auto =
        [tile(0, 0, 2, 1), tile(2, 0, 2, 2), tile(4, 0, 0, 0), tile(4, 0, 3, 3), tile(7, 1, 1, 0), faint];
    let assets = game_of(&[
        layer(
            "Tiles",
            json!({ "gridTiles": [tile(0, 0, 3, 0)], "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 3 }),
        ),
        layer(
            "Tiles",
            json!({ "__identifier": "Hidden", "gridTiles": [tile(0, 0, 1, 0)], "visible": false }),
        ),
        layer("Tiles", json!({ "__identifier": "Faint", "gridTiles": [tile(0, 2, 0, 0)], "__opacity": 0.5 })),
        layer("AutoLayer", json!({ "autoLayerTiles": auto })),
    ]);
    assert_eq!(drawn(&assets, None), "grbwrr.... wbrgrw.g.. dd..dd.g.. dw..dd....");
    assert_eq!(drawn(&assets, Some("Hidden")), "gg........ gg........ .......... ..........");
    let changed = tiles(&assets, "AutoLayer", json!({ "2,0": 0, "0,0": 2 }));
    assert_eq!([0, 1, 2].map(|column| tiles(&assets, "AutoLayer", json!({})).tile([column, 0])), [3, 3, 4]);
    assert_eq!(
        letters(&assets, [1.0, 0.0], |canvas| changed.draw(canvas).unwrap()),
        ".ggbw..... .ggrg...g. .....dd.g. .....dd..."
    );
}

#[test]
fn an_integer_grid_has_its_values_and_its_own_cell_size() {
    let fine = json!({ "__identifier": "Fine", "__gridSize": 1, "__cWid": 2, "__cHei": 1, "__tilesetDefUid": null, "intGridCsv": [1, 2] });
    let auto = [tile(0, 0, 2, 0), tile(2, 0, 0, 0), tile(2, 0, 3, 0), tile(4, 0, 0, 0)];
    let ruled = json!({ "intGridCsv": [1, 1, 1, 0, 2, 5, 0, 0], "autoLayerTiles": auto });
    let assets = game_of(&[layer("IntGrid", fine), layer("IntGrid", ruled)]);
    let (grid, fine) = (tiles(&assets, "IntGrid", json!({})), tiles(&assets, "Fine", json!({})));
    assert_eq!([grid.cell_at([3.0, 0.5]), fine.cell_at([1.5, 0.5])], [[1, 0], [1, 0]]);
    let collides = |cell| grid.obstacle(cell).map(|obstacle| obstacle.one_way);
    assert_eq!([[0, 0], [3, 0], [0, 1], [1, 1]].map(collides), [Some(false), None, None, Some(true)]);
    assert_eq!(
        grid.properties(Some(2)).unwrap().to_json(),
        r#"{"class":"ladder","color":65280,"group":"not_solid"}"#
    );
    assert!(grid.known(3).is_err());
    assert_eq!(field(&assets, Value::Nil, "tile_width"), "2");

    assert_eq!(drawn(&assets, None), "rgwrrr.... bwrrrr.... .......... ..........");
    assert_eq!(drawn(&assets, Some("Fine")), "bg........ .......... .......... ..........");
    // A new wall looks as most walls do, and a value that no rule has drawn shows its colour.
    let built = tiles(&assets, "IntGrid", json!({ "1,0": 0, "3,1": 1, "2,1": 2 }));
    assert_eq!(
        letters(&assets, [0.0; 2], |canvas| built.draw(canvas).unwrap()),
        "rg..rr.... bw..rr.... ....ggrr.. ....ggrr.."
    );
}

#[test]
fn tags_and_custom_data_are_a_tiles_properties() {
    let assets = game_of(&[layer(
        "Tiles",
        json!({ "gridTiles": [tile(0, 0, 0, 0), tile(2, 0, 1, 0), tile(4, 0, 2, 0)] }),
    )]);
    let layer = tiles(&assets, "Tiles", json!({}));
    assert_eq!(
        [0, 1, 2].map(|column| layer.obstacle([column, 0]).map(|it| it.one_way)),
        [Some(false), Some(true), None]
    );
    assert_eq!(
        [2, 3, 4].map(|tile| layer.properties(Some(tile)).unwrap().to_json()),
        [
            r#"{"class":"Grass","tags":["Grass","OneWay"]}"#,
            r#"{"class":"","solid":false}"#,
            r#"{"class":"","data":"a star"}"#
        ]
    );
}

fn entity(more: Json) -> Json {
    let base = json!({
        "__identifier": "Door", "iid": "one", "defUid": 9, "__pivot": [0.5, 1], "px": [4, 4], "width": 6, "height": 4,
        "__tile": { "tilesetUid": 7, "x": 4, "y": 0, "w": 2, "h": 2 },
    });
    with(base, more)
}

#[test]
fn entities_are_objects_with_their_fields() {
    let fields = [
        ("hp", "Int", json!(3)),
        ("none", "String", json!(null)),
        ("kind", "LocalEnum.Kind", json!("Oak")),
        ("tint", "Color", json!("#000102")),
        ("tune", "FilePath", json!("../a.ogg")),
        ("way", "Array<Point>", json!([{ "cx": 1, "cy": 0 }])),
        ("to", "EntityRef", json!({ "entityIid": "two", "levelIid": "id of B" })),
    ]
    .map(|(name, kind, value)| json!({ "__identifier": name, "__type": kind, "__value": value }));
    let things = layer(
        "Entities",
        json!({ "__pxTotalOffsetX": 10, "entityInstances": [entity(json!({ "fieldInstances": fields }))] }),
    );
    let assets = game(&project(&[
        level("A", &[things]),
        with(level("B", &[]), json!({ "fieldInstances": fields[..1] })),
    ]));
    let wanted = json!([{
        "id": "one", "name": "Door", "class": "Door", "x": 11, "y": 0, "w": 6, "h": 4, "tags": ["actor"],
        "sprite": { "path": "art/sheet.png", "src": [4, 0, 2, 2] },
        "properties": { "hp": 3, "kind": "Oak", "tint": 258, "tune": "a.ogg", "way": [{ "x": 13, "y": 1 }], "to": "two" },
    }]);
    assert_eq!(serde_json::from_str::<Json>(&field(&assets, Value::Nil, "objects")).unwrap(), wanted);
    assert_eq!(field(&assets, Value::Nil, "level_of"), r#"{"two":"B"}"#);
    assert_eq!(field(&assets, "B".into(), "properties"), r#"{"hp":3}"#);
}

#[test]
fn an_entitys_tile_is_drawn_in_its_render_mode_when_its_layer_is_asked_for() {
    for (mode, wanted) in [
        ("Stretch", ".rrrggg... .rrrggg... .bbbwww... .bbbwww..."),
        ("FitInside", "..rrgg.... ..rrgg.... ..bbww.... ..bbww...."),
        ("Repeat", ".rgrgrg... .bwbwbw... .rgrgrg... .bwbwbw..."),
        ("FullSizeUncropped", ".......... .......... ...rg..... ...bw....."),
        ("NineSlice", ".rggggg... .bwwwww... .bwwwww... .bwwwww..."),
    ] {
        let mut project =
            project(&[level("A", &[layer("Entities", json!({ "entityInstances": [entity(json!({}))] }))])]);
        project["defs"]["entities"][0] =
            json!({ "uid": 9, "tileRenderMode": mode, "nineSliceBorders": [1, 0, 0, 1] });
        assert_eq!(drawn(&game(&project), Some("Entities")), wanted, "{mode}");
        assert_eq!(drawn(&game(&project), None), [".........."; 4].join(" "));
    }
}

#[test]
fn a_background_is_a_colour_and_an_image_that_is_cropped_or_repeats() {
    let shown = |mode: &str, place: Json| {
        let more = json!({ "__bgColor": "#0000FF", "bgRelPath": "../art/sheet.png", "bgPos": mode, "__bgPos": place });
        drawn(&game(&project(&[with(level("A", &[]), more)])), None)
    };
    let cover = json!({ "topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [3, 0, 4, 2] });
    assert_eq!(shown("Cover", cover), "ggrrggww.. ggrrggww.. ggbbwwbb.. ggbbwwbb..");
    let repeat = json!({ "topLeftPx": [0, 1], "scale": [1, 1], "cropRect": [0, 0, 8, 2] });
    assert_eq!(shown("Repeat", repeat), "rrggbwbb.. rrggrgwb.. rrggbwbb.. rrggrgwb..");
}

#[test]
fn parallax_moves_a_layer_with_the_view_and_may_scale_it() {
    let shown = |definition: u32, x: f64| {
        let assets =
            game_of(&[layer("Tiles", json!({ "layerDefUid": definition, "gridTiles": [tile(4, 0, 0, 0)] }))]);
        letters(&assets, [x, 0.0], |canvas| tiles(&assets, "Tiles", json!({})).draw(canvas).unwrap())
    };
    // At 1, the view's centre is the level's.
    assert_eq!(shown(2, 1.0), ".....rr... .....rr... .......... ..........");
    assert_eq!(shown(2, -3.0), "...rr..... ...rr..... .......... ..........");
    assert_eq!(shown(3, 1.0), ".......... .....r.... .......... ..........");
}

#[test]
fn a_level_is_found_by_name_or_number_in_any_world() {
    let beside = json!({ "worldX": 40, "__neighbours": [{ "levelIid": "id of B", "dir": "w" }] });
    let worlds = json!({ "worlds": [
        { "identifier": "Over", "worldLayout": "LinearVertical", "levels": [level("A", &[]), level("B", &[])] },
        { "identifier": "Under", "worldLayout": "Free", "levels": [with(level("A", &[]), beside)] },
    ]});
    let assets = &game(&with(project(&[]), worlds));
    assert_eq!(field(assets, Value::Nil, "levels"), r#"["Over/A","Over/B","Under/A"]"#);
    assert_eq!(field(assets, "B".into(), "path"), r#""maps/a.ldtk#Over/B""#);
    assert_eq!([field(assets, Value::Int(2), "y"), field(assets, "Under/A".into(), "x")], ["4", "40"]);
    assert_eq!(field(assets, Value::Int(3), "neighbors"), r#"[{"direction":"w","level":"Over/B"}]"#);
    assert_eq!(field(assets, "A".into(), "x"), r#""maps/a.ldtk": more than one world has a level "A""#);
    assert_eq!(field(assets, "../C:".into(), "x"), r#""maps/a.ldtk": unknown level "../C:""#);
    assert_eq!(field(assets, Value::Int(0), "x"), r#""maps/a.ldtk": there is no level 0"#);
    assert_eq!(assets.hashes().len(), 1, "a level is no file");
}

#[test]
fn a_level_in_its_own_file_is_read_when_asked_for_and_reloads() {
    let stub = |name: &str| {
        with(
            level(name, &[]),
            json!({ "layerInstances": null, "externalRelPath": format!("a/{name}.ldtkl") }),
        )
    };
    let own = |id| level("A", &[layer("Tiles", json!({ "gridTiles": [tile(0, 0, id, 0)] }))]).to_string();
    let project = project(&[stub("A"), stub("B")]).to_string();
    let files = [(PATH, project.as_bytes()), ("b.json", project.as_bytes()), ("art/sheet.png", &sheet())];
    let files = Rc::new(Memory::with(files).unwrap());
    files.write("maps/a/A.ldtkl", own(0).as_bytes()).unwrap();
    let assets = Assets::new(files.clone());
    assert!(drawn(&assets, None).starts_with("rr."));
    assert_eq!(field(&assets, "B".into(), "x"), r#""maps/a.ldtk": "maps/a/B.ldtkl": there is no such file"#);
    assert!(TileMap::check(PATH, &assets).is_err());
    assert!(assets.load::<TileMap>("maps/a/A.ldtkl").err().unwrap().message.contains("not a project"));

    files.write("maps/a/A.ldtkl", &own(1).as_bytes()[..50]).unwrap();
    let (assets, problems) = assets.refreshed();
    assert!(problems[0].message.ends_with("it ends too early") && drawn(&assets, None).starts_with("rr."));
    files.write("maps/a/A.ldtkl", own(1).as_bytes()).unwrap();
    files.write("a/A.ldtkl", own(1).as_bytes()).unwrap();
    let (assets, problems) = assets.refreshed();
    assert!(problems.is_empty() && drawn(&assets, None).starts_with("gg."));
    assert!(TileMap::load("b.json", Arg::Text("A"), 1, &assets).is_ok());
}

#[test]
fn a_bad_project_is_an_error_that_says_why() {
    let one = |more| project(&[level("A", &[layer("Tiles", more)])]);
    let mut huge = one(json!({}));
    huge["defs"]["tilesets"][0]["pxWid"] = u32::MAX.into();
    let colour = json!({ "fieldInstances": [{ "__identifier": "c", "__type": "Color", "__value": 1 }] });
    for (project, expected) in [
        (json!({ "layers": [] }), "it is JSON, but not from LDtk"),
        (json!({ "jsonVersion": "0.6.0" }), "the oldest that can be read is 0.8"),
        (project(&[]), "it has no levels"),
        (project(&[level("A", &[]), level("A", &[])]), "two levels are called \"A\""),
        (project(&[with(level("A", &[]), colour)]), "the field \"c\" is not of the type \"Color\""),
        (one(json!({ "__type": "Sound" })), "line 1, column"),
        (one(json!({ "__type": "IntGrid" })), "the level \"A\": the layer \"Tiles\": the file is damaged"),
        (one(json!({ "__gridSize": 0 })), "its cells have no size"),
        (one(json!({ "layerDefUid": 99 })), "it has no definition"),
        (
            one(json!({ "__cWid": u32::MAX, "__cHei": u32::MAX })),
            "cells in the map's layers is over the limit",
        ),
        (one(json!({ "__cWid": 0, "__cHei": u32::MAX })), "cells in the map's layers is over the limit"),
        (huge, "tiles in the map's tilesets is over the limit"),
    ] {
        let message = field(&game(&project), Value::Nil, "x");
        assert!(
            message.starts_with("\"maps/a.ldtk\": ") && message.contains(expected),
            "{message}, and not {expected}"
        );
    }
}
