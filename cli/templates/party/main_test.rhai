// `gamehost test` runs these, with no window.

fn painted_by(game, player) {
    game.world().floor.cells.filter(|cell| cell == player).len()
}

test("online, each player paints with their own blob", || {
    // Each has a simulated machine, 150 ms away. The test also fails if the machines ever disagree.
    let game = sim::load("main.rhai", #{ players: 4, lag: 150 });
    game.input("player 2 down left");
    game.step(90);
    expect::eq(painted_by(game, 1), 1);
    expect::truthy(painted_by(game, 2) > 3);
});

test("a bot plays for someone who has not joined", || {
    let game = sim::load("main.rhai");
    game.step(90);
    expect::truthy(painted_by(game, 2) > 1);
});

test("after a round, a dash starts the next", || {
    let start = sim::load("main.rhai").world();
    let game = sim::load("main.rhai", #{ world: start + #{ time: 0.0 } });
    game.step(120);
    game.input("press space");
    game.step();
    expect::eq(game.world(), start);
});
