// `gamehost test` runs these, with no window.

// A game with one slime, just in front of the hero.
fn duel() {
    let start = sim::load("main.rhai").world();
    sim::load("main.rhai", #{ world: start + #{ slimes: [start.hero.pos + vec2(40, 0)] } })
}

test("the sword pops a slime", || {
    let game = duel();
    game.input("press swing");
    game.step(30);
    expect::eq(game.world().slimes.len(), 0);
    expect::eq(game.world().hero.hearts, 3);
});

test("a slime takes one heart at a time, until the game ends", || {
    let game = duel();
    game.step(60);
    expect::eq(game.world().hero.hearts, 2);
    game.step(180);
    expect::eq(game.world().ending, "The slimes got you");
});

test("walls stop the hero", || {
    let game = sim::load("main.rhai");
    game.input("down up");
    game.step(120);
    expect::truthy(game.world().hero.pos.y > 40);
});
