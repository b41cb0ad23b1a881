// `gamehost test` runs these, with no window.

// How high the hero is, a third of a second into a jump.
fn height_after(event) {
    let game = sim::load("main.rhai");
    game.step(30);
    let ground = game.world().hero.y;
    game.input(event);
    game.step(20);
    ground - game.world().hero.y
}

test("holding the key jumps higher than a tap", || {
    expect::truthy(height_after("down jump") > 100);
    expect::truthy(height_after("press jump") < 60);
});

test("a coin scores once", || {
    let start = sim::load("main.rhai").world();
    let coin = #{ x: start.hero.x, y: start.hero.y, w: 40, h: 40 };
    let game = sim::load("main.rhai", #{ world: start + #{ coins: [coin] } });
    game.step(10);
    expect::eq(game.world().score, 1);
});

test("a fall goes back to the start", || {
    let start = sim::load("main.rhai").world();
    let game = sim::load("main.rhai", #{ world: start + #{ hero: start.hero + #{ y: 5000 } } });
    game.step();
    expect::eq(game.world().hero, start.hero);
});
