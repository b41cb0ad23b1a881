// `gamehost test` runs these, with no window.

test("a coin scores, and wakes a mine", || {
    let game = sim::load("main.rhai");
    game.input("down right");
    game.step(40);
    expect::eq(game.world().score, 1);
    expect::eq(game.world().mines.len(), 1);
});

test("a mine ends the game, and space starts another", || {
    let start = sim::load("main.rhai").world();
    let mine = #{ pos: start.ship.pos + vec2(60, 0), speed: vec2(-200, 0) };
    let game = sim::load("main.rhai", #{ world: start + #{ score: 7, mines: [mine] } });
    game.step(30);
    expect::truthy(game.world().crashed);
    expect::eq(game.saved("best"), 7);

    game.input("press space");
    game.step();
    expect::eq(game.world(), start);
});
