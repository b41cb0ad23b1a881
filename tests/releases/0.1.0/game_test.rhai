// Uses the whole test API.

test("it steps, draws and seeks", || {
    let game = sim::load("game.rhai", #{ seed: 7, saves: #{ con: 1 } });
    expect::eq(game.world().saved, ["none", 0, false], "the given saves are read");
    expect::eq(game.world().dice[2], [2, 5, 3, 4, 1]);
    game.input("down right");
    game.step();
    game.step(19);
    expect::eq(game.tick(), 20);
    expect::near(game.world().x, 120);
    expect::near(game.world().facts.values.operators[0], vec2(6.1, 8), 0.2, "vectors too");
    expect::frame(game, "plain");
    game.input("press e");
    game.step(45);
    expect::frame(game, "effects");
    game.seek(5);
    expect::eq(game.world().log, [[1, "right"], [1, ["action", "east"]]]);
    expect::near(game.world().x, 105);
});

test("it sounds, saves and quits", || {
    let game = sim::load("game.rhai");
    game.input("press m");
    game.input("press s");
    game.step(1);
    let heard = game.sounds();
    expect::eq([heard[0], heard[2], heard[3]], ["assets/coin.wav", "assets/day.ogg", "tone 440"]);
    expect::eq(game.saved("everything").place, vec2(1.5, -0.1));
    expect::eq(game.saved("gone"), ());
    expect::eq(game.stopped(), false);
    game.input("press q");
    game.step(1);
    expect::truthy(game.stopped(), "app.quit ends it");
});

test("it starts from a given world", || {
    let game = sim::load("variable.rhai", #{ world: #{ x: 10, seconds: 0, beats: 4 } });
    game.step(30);
    expect::near(game.world().x, 25);
    expect::eq(game.world().beats, 9);
});

test("it plays a recording", || {
    let game = sim::load("game.rhai");
    game.replay("replays/start-rhai.replay");
    expect::eq([game.tick(), game.world().sum], [260, 323816]);
    expect::truthy(game.stopped());
});

test("it plays a recording that starts at a reload, effects included", || {
    let game = sim::load("game.rhai");
    game.replay("replays/reload-rhai.replay");
    expect::eq([game.tick(), game.world().sum], [193, 876897]);
    game.seek(40);
    expect::frame(game, "reloaded");
});

test("it fails its own check", || {
    let game = sim::load("game.rhai");
    game.input("press b");
    let message = expect::fails(|| game.step(1), "the beats ran backwards");
    expect::truthy(message.contains("backwards"));
    expect::fails(|| expect::eq([1], [2]));
});
