//! Games that would show the collector, native code or a rebuilt table, if a script could see those.

use serde_json::{Value as Json, json};

use crate::client::Client;
use crate::support::Sandbox;

fn with_game(source: &str) -> Sandbox {
    Sandbox::with(&[("game.lua", &format!("function draw() end {source}"))])
}

fn world_after(sandbox: &Sandbox, flags: &str) -> Json {
    sandbox.run(&format!("run game.lua --headless --print-world {flags}")).exits(0).world()
}

/// Enough work for a step to be compiled to native code.
const SLOW: &str = "local function work() local sum = 0 for i = 1, 300000 do sum += i end return sum end";

#[test]
fn results_stay_the_same_when_a_slow_game_goes_native() {
    let sandbox = with_game(&format!(
        "{SLOW} function init() return {{ at = vec2(1, 1), size = 0.1 }} end
         function tick(w)
           work()
           local blends = list.map(list.range(1, 50), function(i) return (math.lerp(w.size, i + 0.37, 0.3)) end)
           return with(w, {{ cell = vec2(w.at.x, w.at.y) // w.size, blends = blends }})
         end"
    ));
    assert_eq!(world_after(&sandbox, "--ticks 1"), world_after(&sandbox, "--ticks 120 --record a.replay"));
    sandbox.run("replay a.replay --headless").exits(0);
}

#[test]
fn garbage_does_not_change_a_maps_order() {
    let sandbox = with_game(
        "local function order(garbage)
           local t, keys = {}, {}
           for i = 1, 30 do t['e' .. i] = i end
           for i = 1, 30, 3 do t['e' .. i] = nil end
           for i = 1, garbage do local _ = table.create(4, i) end
           for i = 28, 1, -3 do t['e' .. i] = 1 end
           for key in t do table.insert(keys, key) end
           return keys
         end
         function init() return { order(0), order(300000) } end function tick(w) return w end",
    );
    let world = world_after(&sandbox, "--ticks 0");
    assert_eq!((&world[0], world[0].as_array().unwrap().len()), (&world[1], 30));
}

#[test]
fn a_game_that_depends_on_a_maps_order_has_one_world_in_every_run_and_seek() {
    let sandbox = with_game(
        "function init() local e = {} for i = 1, 200 do e['e' .. i] = { hp = i } end return { e = e } end
         function tick(frozen)
           local w = thaw(frozen)
           for k, v in w.e do if rand.chance(0.1) then w.e[k] = nil else v.hp += rand.int(1, 3) end end
           for _ = 1, 30 do local k = 'e' .. rand.int(1, 400) w.e[k] = w.e[k] or { hp = 0 } end
           return w
         end
         function draw(w) for k, v in w.e do local _ = k .. ':' .. v.hp end end",
    );
    let world = world_after(&sandbox, "--seed 2 --ticks 3600 --record a.replay");
    assert_eq!(sandbox.run("replay a.replay --headless --print-world").exits(0).world(), world);

    let mut client = Client::start(&mut sandbox.command("run game.lua --headless --seed 2"));
    let midway = client.call("step", json!({ "ticks": 1777 }));
    assert_eq!(client.call("step", json!({ "ticks": 1823 }))["world"], world);
    assert_eq!(client.call("seek", json!({ "tick": 1777 })), midway);
    assert_eq!(client.call("seek", json!({ "tick": 3600 }))["world"], world);
}

#[test]
fn a_list_with_gaps_keeps_its_length_in_a_save() {
    let sandbox = with_game(
        "function init()
           local earlier, list = save.read('list', {}), assets.json('gaps.json')
           save.write('list', list)
           return { #earlier, #list, #save.read('list') }
         end
         function tick(w) return w end",
    );
    sandbox.write("gaps.json", "[1, null, null, 4]");
    assert_eq!(world_after(&sandbox, "--ticks 0 --save-dir s"), json!([0, 4, 4]));
    assert_eq!(world_after(&sandbox, "--ticks 0 --save-dir s"), json!([4, 4, 4]));
}

#[test]
fn a_list_with_gaps_keeps_its_length_across_a_reload_and_in_its_replay() {
    let sandbox = with_game(
        "function init() local bag = { 1, 2, 3, 4 } bag[2], bag[3] = nil, nil return { bag = bag } end
         function tick(w) return with(w, { n = #w.bag }) end",
    );
    let mut client = Client::start(&mut sandbox.command("run game.lua --headless --record a.replay"));
    assert_eq!(client.call("step", json!({}))["world"]["n"], 4);
    sandbox.edit("game.lua", "function tick", "\nfunction tick");
    client.call("reload", json!({}));
    assert_eq!(client.call("step", json!({}))["world"]["n"], 4);
    client.call("quit", json!({}));
    client.process.end();
    assert_eq!(sandbox.run("replay a.replay --headless --print-world").exits(0).world()["n"], 4);
}

#[test]
fn objects_have_the_same_names_and_order_in_every_process() {
    let sandbox = with_game(
        "function init()
           local set, order = {}, {}
           for i = 1, 50 do set[{}] = i end
           for key, i in set do table.insert(order, `{key} {i}`) end
           return { order, tostring(init), tostring(print), tostring(coroutine.create(init)), string.format('%*', math) }
         end
         function tick(w) return w end",
    );
    assert_eq!(world_after(&sandbox, "--ticks 0"), world_after(&sandbox, "--ticks 0"));

    sandbox.write(
        "game.rhai",
        r#"fn init() {
             let f = |x| x.missing();
             let caught = ();
             try { f.call(1) } catch (error) { caught = error; }
             [`${f}`, f.name, [f].to_string(), #{ f: f }.to_json(), f.to_debug(), caught.to_string()]
           }
           fn tick(w) { w } fn draw() {}"#,
    );
    let world = || sandbox.run("run game.rhai --headless --ticks 0 --print-world").exits(0).world();
    assert_eq!(world(), world());
}

/// Each move keeps the world as it was, so written out in full it doubles with each.
pub const UNDO_LIST: &str = "function init() return { x = 0, undo = {} } end
    function on_key(w) print('move ' .. w.x + 1) return { x = w.x + 1, undo = list.appended(w.undo, w) } end
    function tick(w) return w end function draw() end";

#[test]
fn an_undo_list_records_verifies_and_saves() {
    let sandbox = with_game(&format!(
        "{UNDO_LIST} function on_quit(w) print('found ' .. #save.read('game', init()).undo) save.write('game', w) end"
    ));
    sandbox.write("keys", (1..=40).map(|tick| format!("{tick} press a\n")).collect::<String>());
    let play = "run game.lua --headless --ticks 90 --input keys --verify --record a.replay --save-dir s";
    sandbox.run(play).exits(0).says("found 0");
    sandbox.run(play).exits(0).says("found 40");
    sandbox.run("replay a.replay --headless").exits(0).says("move 40");
    sandbox
        .write("other.lua", sandbox.read("game.lua").replace("w.x + 1, undo", "math.min(w.x + 1, 39), undo"));
    sandbox.run("diff a.replay game.lua other.lua").exits(1).says("tick 40");
}
