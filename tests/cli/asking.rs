//! `why`, `history`, `when` and `pick`.

use std::process::Stdio;

use serde_json::{Value as Json, json};

use crate::client::Client;
use crate::support::Sandbox;

/// A line that a test expects ends with a mark.
const GAMES: [(&str, &str); 2] = [
    (
        "main.lua",
        r#"config = { width = 64, height = 64 }

local function halved(value)
  return value / 2 -- @halved
end

local function pass_on(value)
  local box = { value }
  return box[1]
end

function init()
  timer.after(0.5, "ring") -- @timer
  local ball = { id = "ball", x = 0, y = 0, r = 2 }
  return { lives = 3, -- @lives
    gold = 80, keys = 0, bell = 0, door = 0, lift = 0,
    enemies = { { id = 5, hp = 10 }, { id = 7, hp = 20 } },
    space = { gravity = vec2(0, 0), bodies = { ball } },
  }
end

function ring(world)
  return with(world, { bell = world.bell + 1 }) -- @ring
end

function on_key(world, key)
  world = with(world, { keys = world.keys + 1 }) -- @key
  return with(world, { last = key }) -- @last
end

function tick(frozen)
  local world, now = thaw(frozen), clock.ticks()
  if now == 10 then
    local gold = halved(world.gold) -- @caller
    world.gold = pass_on(gold)
  elseif now == 12 then
    world.enemies[2].hp = world.enemies[2].hp - 3 -- @hit
  elseif now == 14 then
    table.remove(world.enemies, 1) -- @removed
  elseif now == 16 then
    tween.to({ "door" }, 10, 0.1) -- @tween
  elseif now == 18 then
    world.space.bodies[1].vx = 30 -- @pushed
  elseif now == 20 then
    sequence.start({ { tween = { "lift" }, to = 4, seconds = 0.1 } }) -- @sequence
  end
  world.space = physics.step(world.space) -- @physics
  return world
end

function draw(world)
  gfx.rect(0, 0, 40, 40, colors.red) -- @under
  gfx.circle(30, 30, 8, colors.blue) -- @over
end
"#,
    ),
    (
        "main.rhai",
        r#"const config = #{ width: 64, height: 64 };

fn halved(value) {
    value / 2 // @halved
}

fn pass_on(value) {
    let box = [value];
    box[0]
}

fn init() {
    timer::after(0.5, "ring"); // @timer
    let ball = #{ id: "ball", x: 0, y: 0, r: 2 };
    #{
        lives: 3, // @lives
        gold: 80, keys: 0, bell: 0, door: 0, lift: 0,
        enemies: [#{ id: 5, hp: 10 }, #{ id: 7, hp: 20 }],
        space: #{ gravity: vec2(0, 0), bodies: [ball] },
    }
}

fn ring(world) {
    world + #{ bell: world.bell + 1 } // @ring
}

fn on_key(world, key) {
    world.keys += 1; // @key
    world + #{ last: key } // @last
}

fn tick(world) {
    let now = clock::ticks();
    if now == 10 {
        let gold = halved(world.gold); // @caller
        world.gold = pass_on(gold);
    } else if now == 12 {
        world.enemies[1].hp -= 3; // @hit
    } else if now == 14 {
        world.enemies.remove(0); // @removed
    } else if now == 16 {
        tween::to(["door"], 10, 0.1); // @tween
    } else if now == 18 {
        world.space.bodies[0].vx = 30; // @pushed
    } else if now == 20 {
        sequence::start([#{ tween: ["lift"], to: 4, seconds: 0.1 }]); // @sequence
    }
    world.space = physics::step(world.space); // @physics
    world
}

fn draw(world) {
    gfx::rect(0, 0, 40, 40, colors::red); // @under
    gfx::circle(30, 30, 8, colors::blue); // @over
}
"#,
    ),
];

struct Game {
    folder: Sandbox,
    main: &'static str,
}

impl Game {
    fn line(&self, mark: &str) -> usize {
        self.folder.read(self.main).lines().position(|line| line.ends_with(&format!("@{mark}"))).unwrap() + 1
    }

    /// It has run for a second, with a key in tick 26.
    fn client(&self) -> Client {
        let mut command = self.folder.command(&format!("run {} --headless --record run.replay", self.main));
        let mut client = Client::start(command.stderr(Stdio::null()));
        client.call("step", json!({ "ticks": 25 }));
        client.call("input", json!({ "event": "press a" }));
        client.call("step", json!({ "ticks": 35 }));
        client
    }

    #[track_caller]
    fn is_at(&self, answer: &Json, mark: &str) {
        let place = (&answer["file"], &answer["line"]);
        assert_eq!(place, (&json!(self.main), &json!(self.line(mark))), "{mark}: {answer}");
    }
}

fn with_games(test: impl Fn(&Game)) {
    for (main, source) in GAMES {
        test(&Game { folder: Sandbox::with(&[(main, source)]), main });
    }
}

fn why(client: &mut Client, path: &str) -> Json {
    client.call("why", json!({ "path": path }))
}

fn change(answer: &Json) -> Json {
    json!([answer["tick"], answer["before"], answer["after"], answer["cause"]])
}

#[test]
fn why_gives_the_line_that_made_a_value_through_helpers_and_copies() {
    with_games(|game| {
        let client = &mut game.client();
        let gold = why(client, "world.gold");
        game.is_at(&gold, "halved");
        assert_eq!(change(&gold), json!([10, 80, 40, "handler"]));
        assert!(gold["stack"].to_string().contains(&format!(":{}", game.line("caller"))), "{gold}");

        let hit = why(client, "world.enemies[id=7].hp");
        game.is_at(&hit, "hit");
        assert_eq!(change(&hit), json!([12, 20, 17, "handler"]));
        game.is_at(&why(client, "world.enemies"), "removed");
        game.is_at(&why(client, "world.keys"), "key");
        game.is_at(&why(client, "world.last"), "last");

        let lives = why(client, "world.lives");
        game.is_at(&lives, "lives");
        assert_eq!(change(&lives), json!([0, null, 3, "handler"]));
        assert_eq!(client.call("why", json!({ "path": "world.gold", "tick": 9 }))["tick"], 0);
    });
}

#[test]
fn why_gives_the_line_that_started_a_timer_a_tween_a_sequence_or_a_body() {
    with_games(|game| {
        let client = &mut game.client();
        for (path, cause, made, started, tick) in [
            ("world.bell", "timer", "ring", "timer", 0),
            ("world.door", "tween", "tween", "tween", 16),
            ("world.lift", "sequence", "sequence", "sequence", 20),
            ("world.space.bodies[id=\"ball\"].x", "physics", "physics", "pushed", 18),
        ] {
            let answer = why(client, path);
            assert_eq!(
                (&answer["cause"], &answer["started"]["tick"]),
                (&json!(cause), &json!(tick)),
                "{answer}"
            );
            game.is_at(&answer, made);
            game.is_at(&answer["started"], started);
        }
    });
}

#[test]
fn why_tells_a_set_and_a_reload_from_the_games_own_steps() {
    with_games(|game| {
        let client = &mut game.client();
        client.call("set", json!({ "path": ["lives"], "value": 9 }));
        client.call("step", json!({ "ticks": 2 }));
        assert_eq!(change(&why(client, "world.lives")), json!([61, 3, 9, "input"]));

        let old_line = game.line("halved");
        let handler = match game.main {
            "main.lua" => "function on_reload(world)\n return with(world, { lives = 1 }) -- @again\nend\n",
            _ => "fn on_reload(world) {\n world + #{ lives: 1 } // @again\n}\n",
        };
        game.folder.write(game.main, format!("{handler}{}", game.folder.read(game.main)));
        client.call("reload", json!(null));
        client.call("step", json!({ "ticks": 2 }));
        let lives = why(client, "world.lives");
        game.is_at(&lives, "again");
        assert_eq!(change(&lives), json!([62, 9, 1, "reload"]));
        assert_eq!(why(client, "world.gold")["line"], old_line);
    });
}

#[test]
fn history_gives_each_change_and_when_gives_the_first_tick() {
    with_games(|game| {
        let client = &mut game.client();
        let changes = client.call("history", json!({ "expression": "world.gold + world.keys", "from": 5 }));
        assert_eq!(changes["changes"], json!([{ "tick": 10, "value": 40 }, { "tick": 26, "value": 41 }]));
        let mut when = |expression| client.call("when", json!({ "expression": expression }));
        assert_eq!(when("world.enemies[id=7].hp < 20"), json!({ "tick": 12 }));
        assert_eq!(when("world.lives == 0"), json!({ "tick": null }));
    });
}

#[test]
fn pick_names_the_calls_that_drew_a_pixel_from_the_top_down() {
    with_games(|game| {
        let client = &mut game.client();
        let mut pick = |x, y| {
            let calls = client.call("pick", json!({ "x": x, "y": y }))["calls"].clone();
            calls
                .as_array()
                .unwrap()
                .iter()
                .map(|call| json!([call["function"], call["line"]]))
                .collect::<Json>()
        };
        let (over, under) =
            (json!(["gfx.circle", game.line("over")]), json!(["gfx.rect", game.line("under")]));
        assert_eq!(pick(30, 30), json!([over, under]));
        // Inside the circle's box, and outside the circle.
        assert_eq!(pick(23, 23), json!([under]));
        assert_eq!(pick(60, 60), json!([]));
    });
}

#[test]
fn a_bad_question_names_the_near_match_and_no_question_changes_a_world() {
    with_games(|game| {
        let mut client = game.client();
        let before = client.call("state", json!(null));
        let endless = match game.main {
            "main.lua" => "(function() while true do end end)()",
            _ => "{ loop {} }",
        };
        for (method, params, message) in [
            ("why", json!({ "path": "world.gould" }), "`gold`"),
            ("why", json!({ "path": "gold + 1" }), "not a place in the world"),
            ("why", json!({ "path": "world.enemies[id=99].hp" }), "99"),
            ("history", json!({ "expression": "world.lifes" }), "`lives`"),
            ("when", json!({ "expression": "world.gould > 1" }), "`gold`"),
            ("when", json!({ "expression": endless }), "over the limit"),
        ] {
            let error = client.refused(method, params).to_string();
            assert!(error.contains(message), "{} {method}: {error}", game.main);
        }
        why(&mut client, "world.space");
        client.call("pick", json!({ "x": 1, "y": 1 }));
        assert_eq!(client.call("state", json!(null)), before);
        client.call("step", json!({ "ticks": 30 }));
        client.call("quit", json!(null));
        assert!(client.process.end().success());
        game.folder.run("replay run.replay --headless").exits(0);
    });
}

#[test]
fn the_commands_take_a_game_or_a_replay() {
    with_games(|game| {
        let (folder, main) = (&game.folder, game.main);
        folder.run(&format!("run {main} --headless --ticks 40 --record run.replay")).exits(0);
        for program in [format!("{main} --ticks 40"), "run.replay".to_owned()] {
            let text = folder.run(&format!("why {program} world.gold")).exits(0).stdout;
            let start = format!("world.gold went from 80 to 40 at tick 10\n{main}:{}\n", game.line("halved"));
            assert!(text.starts_with(&start) && text.contains("value / 2"), "{text}");
            let list = folder.run(&format!("why {program} world.enemies")).exits(0).stdout;
            assert!(list.starts_with("the length of world.enemies went from 2 to 1 at tick 14"), "{list}");
            let when = folder.run(&format!("when {program} world.bell>0 --json")).exits(0).stdout;
            assert_eq!(when.trim(), r#"{"tick":30}"#);
            folder.run(&format!("why {program} world.gold --tick 41")).exits(2).says("past the end");
        }
        folder.run("history run.replay world.door --plot door.png").exits(0);
        let plot = image::open(folder.path("door.png")).unwrap().into_rgb8();
        assert!(plot.pixels().any(|pixel| pixel != plot.get_pixel(0, 0)));
        let calls = folder.run("pick run.replay 30 30").exits(0).stdout;
        assert!(calls.starts_with(&format!("gfx.circle  {main}:{}", game.line("over"))), "{calls}");
    });
}

#[test]
fn a_question_leaves_hidden_state_as_it_was() {
    let source = "local calls = 0
        function init() return { n = 0 } end
        function tick(world)
          calls = calls + 1
          return { n = calls }
        end
        function draw() end";
    let folder = Sandbox::with(&[("main.lua", source)]);
    let mut client = Client::start(folder.command("run main.lua --headless").stderr(Stdio::null()));
    client.call("step", json!({ "ticks": 20 }));
    let answer = why(&mut client, "world.n");
    assert_eq!((change(&answer), &answer["line"]), (json!([20, 19, 20, "handler"]), &json!(4)));
    assert_eq!(client.call("step", json!({ "ticks": 1 }))["world"]["n"], 21);
}
