test("a test can start in a scene", || {
    let game = sim::load("game.rhai", #{ scene: "options" });
    game.step(2);
    expect::eq(game.scene(), "options");
});

test("both languages make the same of the input", || {
    let worlds = ["lua", "rhai"].map(|language| {
        let game = sim::load(`game.${language}`, #{ seed: 7 });
        game.replay(`replays/start-${language}.replay`);
        let world = game.world();
        ["facts", "dots", "log", "form", "menu", "chosen", "rings", "beat", "landed", "tiles", "mine"].map(|name| world[name])
    });
    expect::eq(worlds[0], worlds[1]);
    expect::eq(worlds[0][3], #{ name: "Zoë", lives: 4, music: false, hat: "crown" });
});
