//! Worlds that are graphs: identity, cycles, tables as keys and constants, through seeks, saves, reloads and replays.

use serde_json::{Value as Json, json};

use crate::client::Client;
use crate::support::Sandbox;

/// A game under `--control`, which runs each step twice and records itself.
pub struct Live {
    pub sandbox: Sandbox,
    pub client: Client,
    main: String,
}

impl Live {
    pub fn new(main: &str, source: &str) -> Self {
        Self::of(Sandbox::with(&[(main, source)]), main)
    }

    pub fn of(sandbox: Sandbox, main: &str) -> Self {
        let args = format!("run {main} --headless --verify --save-dir saves --record run.replay");
        let log = std::fs::File::create(sandbox.path("stderr")).unwrap();
        Self { client: Client::start(sandbox.command(&args).stderr(log)), sandbox, main: main.to_owned() }
    }

    #[track_caller]
    pub fn step(&mut self, ticks: u32) -> Json {
        self.client.call("step", json!({ "ticks": ticks }))["world"].clone()
    }

    #[track_caller]
    pub fn seek(&mut self, tick: u32) -> Json {
        self.client.call("seek", json!({ "tick": tick }))["world"].clone()
    }

    #[track_caller]
    pub fn eval(&mut self, code: &str) -> Json {
        self.client.call("eval", json!({ "code": code }))
    }

    #[track_caller]
    pub fn edit(&mut self, from: &str, to: &str) {
        self.sandbox.edit(&self.main, from, to);
        self.client.call("reload", json!({}));
    }

    /// Gives the refusal, and undoes the edit.
    #[track_caller]
    pub fn refused_edit(&mut self, from: &str, to: &str) -> String {
        let source = self.sandbox.read(&self.main);
        self.sandbox.edit(&self.main, from, to);
        let refusal = self.client.refused("reload", json!({}));
        self.sandbox.write(&self.main, source);
        refusal.to_string()
    }

    /// Checks that its recording gives the same world, and gives what it wrote to stderr.
    #[track_caller]
    pub fn end(mut self) -> (Sandbox, String) {
        let last = self.client.call("state", json!({}))["world"].clone();
        self.client.call("quit", json!({}));
        assert!(self.client.process.end().success());
        assert_eq!(self.sandbox.run("replay run.replay --headless --print-world").exits(0).world(), last);
        let said = self.sandbox.read("stderr");
        (self.sandbox, said)
    }
}

/// `body` has the thawed world as `w`.
pub fn thawing(top: &str, init: &str, body: &str) -> String {
    format!(
        "{top}\nfunction init() {init} end\nfunction tick(frozen, dt) local w = thaw(frozen)\n{body}\nreturn w end function draw() end"
    )
}

/// Each is a library's instance as its kind of library makes one, with `add(instance, thing)` and `update(instance)`.
/// Every update moves each thing by `STEP`, through a closure wherever the library would have one.
const LIBRARY_SHAPES: [&str; 4] = [
    // Tweens: a list that is also a map from each thing to the set of its tweens, which point back to it.
    "local Group = {} Group.__index = Group
     local function new() return setmetatable({}, Group) end
     local function add(group, thing)
       local tween = { parent = group, thing = thing }
       tween.on_update = function() tween.thing.x += STEP end
       group[thing] = { [tween] = true } table.insert(group, tween)
     end
     local function update(group) for _, own in ipairs(group) do for tween in group[own.thing] do tween.on_update() end end end",
    // Timers: a set of handles, whose closures keep variables of their own.
    "local function new() return { handles = {} } end
     local function add(timer, thing)
       local calls = 0
       timer.handles[{ during = function() calls += 1 thing.x, thing.calls = thing.x + STEP, calls end }] = true
     end
     local function update(timer) for handle in pairs(timer.handles) do handle.during() end end",
    // Entities and systems: a private key, filters from `loadstring`, and indexes by entity.
    "local IS_SYSTEM = { 'system' }
     local function new()
       local ecs, has_x = {}, loadstring('return function(e) return e.x ~= nil end')()
       local filter = loadstring('local inner = ... return function(e) return inner(e) end')(has_x)
       ecs.system = { [IS_SYSTEM] = true, world = ecs, filter = filter, entities = {}, indices = {} }
       function ecs.system.process(e) e.x += STEP end
       return ecs
     end
     local function add(ecs, e) table.insert(ecs.system.entities, e) ecs.system.indices[e] = #ecs.system.entities end
     local function update(ecs)
       local system = ecs.system
       assert(system[IS_SYSTEM] and system.world == ecs)
       for place, e in system.entities do if system.filter(e) and system.indices[e] == place then system.process(e) end end
     end",
    // A spatial hash: weak tables, each with a metatable of its own.
    "local function new() return { rects = {}, rows = setmetatable({}, { __mode = 'v' }), cells = {} } end
     local function add(space, item)
       local cell = { items = setmetatable({ [item] = true }, { __mode = 'k' }) }
       space.rects[item], space.rows[-item.id], space.cells[cell] = { x = item.x }, cell, true
     end
     local function update(space)
       for _, cell in space.rows do for item in cell.items do
         assert(space.cells[cell] and getmetatable(cell.items).__mode == 'k')
         space.rects[item].x += STEP item.x = space.rects[item].x
       end end
     end",
];

#[test]
fn libraries_of_the_usual_shapes_live_through_seeks_reloads_saves_and_replays() {
    for shape in LIBRARY_SHAPES {
        let init = "local w = { library = new(), things = {} }
            for id = 1, 12 do w.things[id] = { id = id, x = 0 } add(w.library, w.things[id]) end
            return save.read('game') or w";
        let source = thawing(shape, init, "update(w.library) save.write('game', w)").replace("STEP", "(1)");
        let mut game = Live::new("main.lua", &source);
        let places = "list.map(world.things, function(thing) return thing.x end)";
        let at_ten = game.step(10);
        game.step(30);
        assert_eq!(game.eval(places), json!(vec![40; 12]), "{shape}");
        assert_eq!(game.seek(10), at_ten);
        game.edit("(1)", "(100)");
        game.step(2);
        assert_eq!(game.eval(places), json!(vec![210; 12]), "{shape}");
        let (sandbox, said) = game.end();
        assert_eq!(said, "");
        let mut again = Live::of(sandbox, "main.lua");
        again.step(1);
        assert_eq!(again.eval(places), json!(vec![310; 12]), "{shape}");
    }
}

#[test]
fn a_constant_stays_itself_and_follows_an_edit() {
    let top = "local STATES = { idle = { speed = 0 }, run = { speed = 2 } }
        local ALL = { STATES.idle, STATES.run } local BAT = { state = STATES.run }";
    let init = "local e = { { hp = 3 }, { hp = 5 } } return { state = STATES.run, enemies = e, target = e[2], x = 0 }";
    let body =
        "w.runs, w.found, w.x = w.state == STATES.run, table.find(w.enemies, w.target), w.x + w.state.speed";
    let mut game = Live::new("main.lua", &thawing(top, init, body));
    let expected = |speed: i64, x: i64, runs: bool| json!({ "state": { "speed": speed }, "runs": runs, "found": 2, "x": x, "enemies": [{ "hp": 3 }, { "hp": 5 }], "target": { "hp": 5 } });
    assert_eq!(game.step(2), expected(2, 4, true));
    // Its other holders do not name it.
    game.edit(
        "{ STATES.idle, STATES.run } local BAT = { state = STATES.run }",
        "{ STATES.run, STATES.idle } local BAT = { state = STATES.idle }",
    );
    game.edit("speed = 2", "speed = 10");
    assert_eq!(game.step(1), expected(10, 14, true));
    game.edit("run = { speed = 10 }", "dash = { speed = 99 }");
    assert_eq!(game.step(1), expected(10, 24, false));
    assert!(
        game.end().1.contains("the world holds `main.lua:STATES.run`, which is gone, so it keeps a copy")
    );
}

#[test]
fn a_constant_that_init_has_changed_is_kept_as_it_is() {
    let init = "table.remove(LEVEL.deck, 1) return { level = LEVEL }";
    let mut game = Live::new("main.lua", &thawing("local LEVEL = { deck = { 1, 2, 3 } }", init, ""));
    game.edit("function draw", "\nfunction draw");
    assert_eq!(game.step(1), json!({ "level": { "deck": [2, 3] } }));
    game.end();
}

#[test]
fn a_write_to_a_top_level_table_says_how_to_keep_it_and_that_edit_mends_the_running_game() {
    for top in ["local Player = { x = 0 }", "local Player = { x = 0 } function Player.jump() end"] {
        let mut game = Live::new("main.lua", &thawing(top, "return { player = Player }", "w.player.x += 1"));
        let error = game.client.refused("step", json!({})).to_string();
        assert!(
            error.contains("`w.player.x` cannot be changed") && error.contains("`thaw(Player)`"),
            "{error}"
        );
        game.edit("player = Player", "player = thaw(Player)");
        game.step(20);
        assert_eq!(game.seek(5)["player"]["x"], 5);
    }
}

#[test]
fn a_new_field_reaches_a_table_wherever_it_is_held_and_leads_to_the_worlds_own() {
    let init = "local hero = { x = 0 } local w = { hero = hero, all = { hero } } hero.world = w return w";
    let mut game = Live::new("main.lua", &thawing("", init, "w.all[1].x += 1"));
    game.step(3);
    game.edit("{ x = 0 }", "{ x = 0, hp = 9 }");
    game.edit("return w end\nfunction tick", "w.camera = { on = hero } return w end\nfunction tick");
    game.step(1);
    let facts =
        "{ world.all[1].hp, world.camera.on.x, world.camera.on == world.all[1], world.hero.world == world }";
    assert_eq!(game.eval(facts), json!([9, 4, true, true]));
    game.end();
}

#[test]
fn pairs_keeps_its_order_over_table_keys_through_thaws_and_reloads() {
    let init = "local set = { name = 'set', 1, 2 } for id = 1, 40 do set[{ id = id }] = true end return { set = set }";
    let mut game = Live::new("main.lua", &thawing("", init, ""));
    let order = "(function() local ids = {} for key in world.set do ids[#ids + 1] = type(key) == 'table' and key.id or nil end return ids end)()";
    let first = game.eval(order);
    assert_eq!(first.as_array().unwrap().len(), 40);
    for _ in 0..2 {
        game.step(1);
        assert_eq!(game.eval(order), first);
        game.edit("function draw", "\nfunction draw");
        assert_eq!(game.eval(order), first);
    }
}

#[test]
fn a_tween_moves_a_table_wherever_a_game_that_thaws_holds_it_and_spares_an_undo_in_one_that_does_not() {
    let source = "function init()
          tween.to({ 'hero', 'x' }, 60, 1)
          local hero = { x = 0 }
          return { hero = hero, also = { hero } }
        end
        function tick(w) return w end function on_key(w) return COPY end function draw() end";
    for (copy, also) in [("thaw(w)", 30), ("w", 0)] {
        let mut game = Live::new("main.lua", &source.replace("COPY", copy));
        assert_eq!(game.step(30), json!({ "hero": { "x": 30 }, "also": [{ "x": also }] }));
        assert_eq!(game.eval("world.hero == world.also[1]"), also == 30);
    }
}

#[test]
fn a_graph_is_printed_with_each_part_of_a_cycle_once() {
    let init = "local rock, w = { hp = 1 }, {}
        local count, kid = 3, { parent = w }
        function kid.count() count += 1 return kid end
        w.kids, w.pick, w.rocks, w.seen = { kid }, kid, { rock, rock }, setmetatable({ [rock] = 1, [0.5] = 2 }, { __mode = 'k' })
        return w";
    let printed = Sandbox::with(&[("main.lua", &thawing("", init, ""))])
        .run("run main.lua --headless --ticks 2 --print-world");
    let count =
        json!({ "@closure": "main.lua:init/kid.count", "count": 3, "kid": { "@same": "world.pick" } });
    assert_eq!(
        printed.exits(0).world(),
        json!({
            "kids": [{ "@same": "world.pick" }],
            "pick": { "count": count, "parent": { "@same": "world" } },
            "rocks": [{ "hp": 1 }, { "hp": 1 }],
            "seen": { "@metatable": { "__mode": "k" }, "@pairs": [[0.5, 2], [{ "hp": 1 }, 1]] },
        })
    );
}

#[test]
fn diff_and_a_replays_check_see_into_cycles_and_closures() {
    let init = "local w, n = {}, 0 w.me = w function w.count() n += 1 end return w";
    let sandbox = Sandbox::with(&[("main.lua", &thawing("", init, "w.count()"))]);
    sandbox.run("run main.lua --headless --ticks 40 --record a.replay").exits(0);
    sandbox.write("new.lua", sandbox.read("main.lua").replace("n += 1", "n += clock.ticks() < 7 and 1 or 2"));
    sandbox.run("diff a.replay main.lua new.lua").exits(1).says("tick 7: world.count.n differs");
    sandbox.edit("main.lua", "n += 1", "n = 1 + n");
    sandbox.run("replay a.replay --headless").exits(0);
    sandbox.edit("main.lua", "1 + n", "2 + n");
    sandbox.run("replay a.replay --headless").exits(1);
}

#[test]
fn a_seek_in_a_graph_with_a_cache_is_checked_against_what_was_played() {
    let init = "local w = { n = 0 } w.me = w function w.add(n) w.n += n end return w";
    for (added, is_harmless) in [("1", true), ("calls", false)] {
        let source = thawing("local calls = 0", init, &format!("calls += 1 w.add({added})"));
        let sandbox = Sandbox::with(&[("main.lua", &source)]);
        let mut client =
            Client::start(sandbox.command("run main.lua --headless").stderr(std::process::Stdio::null()));
        client.call("step", json!({ "ticks": 20 }));
        if is_harmless {
            assert_eq!(client.call("seek", json!({ "tick": 9 }))["world"]["n"], 9);
        } else {
            assert!(
                client
                    .refused("seek", json!({ "tick": 9 }))
                    .to_string()
                    .contains("cannot be shown as it was played")
            );
        }
    }
}

#[test]
fn a_long_chain_and_a_complete_graph_step_blend_print_reload_and_replay() {
    let chain = "local head for n = 1, 100000 do head = { x = n, next = head } if head.next then head.next.before = head end end
        return { head = head }";
    let complete = "local all = {} for n = 1, 1000 do all[n] = { x = n } end
        for _, node in all do table.move(all, 1, 1000, 1, node) end return { head = all[1] }";
    for init in [chain, complete] {
        let sandbox =
            Sandbox::with(&[("main.lua", &thawing("config = { smooth = true }", init, "w.head.x += 1"))]);
        let mut client =
            Client::start(&mut sandbox.command("run main.lua --headless --timeout-ms 0 --record a.replay"));
        let mut call = |method: &str, params: Json| client.call(method, params);
        let first = call("eval", json!({ "code": "world.head.x" })).as_i64().unwrap();
        call("reload", json!({ "fields": [] }));
        call("step", json!({ "ticks": 2, "fields": [] }));
        call("quit", json!({}));
        assert!(client.process.end().success());
        let replayed = sandbox
            .run("replay a.replay --headless --timeout-ms 0 --screenshot a.png --print-world")
            .exits(0);
        assert!(
            replayed.stdout.contains(&format!("\"x\":{}", first + 2)) && replayed.stdout.len() < 100 << 20
        );
    }
}

#[test]
fn a_save_holds_no_code_of_the_games_and_a_damaged_graph_is_set_aside() {
    let init =
        "local secret = 7 local w = { f = function() return secret + math.random(1234567) end } w.me = w
        local saved = save.read('w') save.write('w', w) return { was_read = saved ~= nil }";
    let sandbox = Sandbox::with(&[("main.lua", &thawing("", init, ""))]);
    let run = || sandbox.run("run main.lua --headless --ticks 1 --save-dir saves --print-world").exits(0);
    run();
    let saved = sandbox.read("saves/w.save.json");
    assert!(
        saved.contains("\"version\":3") && saved.contains("main.lua:init/f") && !saved.contains("1234567"),
        "{saved}"
    );
    assert_eq!(run().world()["was_read"], true);
    for (from, to) in [("[0]", "[9]"), ("\"me\"", "null"), ("\"me\"", "\"f\""), ("\"pairs\"", "\"variable\"")]
    {
        assert!(saved.contains(from));
        sandbox.write("saves/w.save.json", saved.replace(from, to));
        assert_eq!(run().says("damaged").world()["was_read"], false, "{to}");
    }
}

#[test]
fn a_top_level_variable_may_hold_the_world_while_every_handler_sets_it() {
    let source = "local G
        local function bump() G.n += 1 end
        function init() G = { n = 0 } return G end
        function tick(frozen) G = thaw(frozen) bump() return G end
        function draw(world) G = world gfx.text(G.n, 0, 0, 10, 0) end";
    let mut game = Live::new("main.lua", source);
    game.step(9);
    assert_eq!(game.seek(4)["n"], 4);
    game.edit("+= 1", "+= 10");
    assert_eq!(game.step(2)["n"], 24);
    let (sandbox, said) = game.end();
    assert_eq!([said, sandbox.run("check").exits(0).stderr], ["", ""]);

    let warning = "changes `G`, which is outside the world";
    sandbox.write(
        "main.lua",
        source
            .replace("return G end\n        function draw", "local w = G G = {} return w end function draw"),
    );
    sandbox.run("run --headless --ticks 2").says(warning);
    sandbox.write(
        "main.lua",
        source.replace("G = world ", "").replace("local G", "config = { smooth = true } local G"),
    );
    sandbox.run("run --headless --ticks 2 --screenshot a.png").says(warning);
}
