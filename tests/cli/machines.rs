//! `check`, `playtest` and script tests with several players, and with lag.

use crate::support::Sandbox;

/// Its worlds come from what `draw` saw, which is right only while all sit at one machine.
const LEAKY: &str = "config = { players = 4 }
    local local_count = 0
    function init() return { n = 0 } end
    function draw() if #players.list() > 1 and players.here()[1] == 2 then local_count = 7 end end
    function tick(w) return { n = local_count } end";

const TAG: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { players = 3, actions = { tag = 'x' } }
        function init() return { it = 0, tags = 0 } end function draw() end function tick(w) return w end
        function on_action(w, _, p) return { it = p, tags = w.tags + 1 } end
        function on_leave(w, p) assert(p ~= w.it or p == 1, 'planted') return w end",
    ),
    (
        "main.rhai",
        r#"const config = #{ players: 3, actions: #{ tag: "x" } };
        fn init() { #{ it: 0, tags: 0 } } fn draw() {} fn tick(w) { w }
        fn on_action(w, name, p) { #{ it: p, tags: w.tags + 1 } }
        fn on_leave(w, p) { if p == w.it && p != 1 { throw "planted"; } w }"#,
    ),
];

#[test]
fn check_names_the_tick_and_field_at_which_machines_part() {
    let sandbox = Sandbox::with(&[("main.lua", LEAKY)]);
    sandbox.run("check").exits(0);
    for flags in ["--players 2", "--lag 100"] {
        let outcome = sandbox.run(&format!("check {flags}")).exits(1).says("two machines parted at tick ");
        outcome
            .says("world.n is ")
            .says("7 at player 2's machine")
            .says("main.lua:2: ")
            .says("`local_count`");
    }
    sandbox.run("check --players 5").exits(2).says("from 1 to 4 players");
}

#[test]
fn check_draws_at_each_machine_and_joins_everyone_in_step_1() {
    let game = "config = { players = 4 } function init() return {} end function tick(w) return w end
        function on_join(w, p) print(p, clock.ticks()) return w end
        function draw() for _, p in players.here() do assert(p < 3 or players.ping(1) == nil, 'planted') end end";
    let sandbox = Sandbox::with(&[("main.lua", game)]);
    assert_eq!(
        sandbox.run("check --players 2 --lag 50").exits(0).stdout.replace('\t', " "),
        "1 1\n2 1\n.: ok\n"
    );
    sandbox.run("check --players 3 --lag 50").exits(1).says("drawing at player 3's machine").says("planted");
}

#[test]
fn a_playtest_joins_presses_and_leaves_for_every_player() {
    for game in TAG {
        for flags in ["", "--players 3 --lag 80"] {
            let sandbox = Sandbox::with(&[game]);
            let found = sandbox.run(&format!("playtest --ticks 300 {flags}")).exits(1).says("planted");
            let found = found.says(" down x").says(" leave ").says("To see it happen: gamehost replay");
            assert!(!flags.is_empty() || found.stdout.contains("to 3 events"), "{found:?}");
            sandbox.run("replay playtest.replay --headless").exits(1).says("planted");
        }
    }
}

#[test]
fn a_playtest_finds_state_that_only_a_rollback_shows() {
    let game = "local held = 0 function init() return { n = 0 } end function draw() end
        function tick(w) if input.down('x') then held += 1 end return { n = held } end";
    let sandbox = Sandbox::with(&[("main.lua", game)]);
    sandbox.run("playtest --runs 3 --ticks 200").exits(0);
    let found = sandbox.run("playtest --runs 3 --ticks 200 --players 2 --lag 150").exits(1);
    found.says("two machines parted at tick ").says("world.n is").says("only on several machines");
}

#[test]
fn the_games_for_several_play_the_same_on_every_machine() {
    for game in ["arena", "pong.lua", "pong.rhai"] {
        let sandbox = Sandbox::new();
        sandbox.copy(&format!("scripts/{game}"), game);
        sandbox
            .run(&format!("playtest {game} --runs 2 --ticks 240 --lag 120"))
            .exits(0)
            .says("Found nothing");
    }
}

#[test]
fn a_script_test_can_load_a_game_with_players_and_lag() {
    let test = r#"
        for _, main in { "main.lua", "main.rhai" } do
          test("local players join in step 1", function()
            local game = sim.load(main, { players = 3 })
            game:input("player 3 press tag")
            game:step(1)
            expect.eq(game:world(), { it = 3, tags = 1 })
            expect.fails(function() sim.load(main, { players = 4 }) end, "from 1 to 3 players")
          end)
          test("with lag, input counts a little later", function()
            local game = sim.load(main, { players = 2, lag = 200 })
            game:step(30)
            game:input("player 2 press tag")
            game:step(1)
            expect.eq({ game:tick(), game:world().it }, { 31, 0 })
            game:step(29)
            expect.eq({ game:tick(), game:world() }, { 60, { it = 2, tags = 1 } })
            game:input("join 3")
            game:step(120)
            game:input("player 3 press tag")
            game:input("leave 2")
            expect.fails(function() game:seek(1) end, "with `lag`")
            expect.fails(function() game:step(60) end, "planted")
          end)
        end
        test("machines that part fail the test", function()
          local game = sim.load("leaky.lua", { players = 2, lag = 50 })
          expect.fails(function() game:step(60) end, "two machines parted at tick")
        end)"#;
    let rhai = r#"test("in Rhai too", || {
        let game = sim::load("main.lua", #{ players: 3, lag: 100 });
        game.input("player 3 press tag");
        game.step(40);
        expect::eq(game.world().it, 3);
    });"#;
    let sandbox =
        Sandbox::with(&[TAG[0], TAG[1], ("leaky.lua", LEAKY), ("a_test.lua", test), ("a_test.rhai", rhai)]);
    sandbox.run("test").exits(0).says("6 passed");
}
