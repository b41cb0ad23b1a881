for name in ["following_eyes.lua", "following_eyes.rhai"] {
    let file = name;

    test(`${file} puts a pupil under a mouse that is inside its eye`, || {
        let game = sim::load(file);
        game.input("mouse 230 240");
        game.step();
        expect::eq(game.world(), #{ left: vec2(230, 240), right: vec2(366, 240) });
    });

    test(`${file} squeaks only when a finger lands in an eye`, || {
        let game = sim::load(file);
        for event in ["touch 1 10 10", "lift 1", "touch 2 430 250"] {
            game.input(event);
            game.step();
        }
        expect::eq(game.sounds(), ["jump"]);
    });

    test(`${file} keeps both pupils inside their eyes`, || {
        let game = sim::load(file);
        for event in ["mouse 0 0", "mouse -900 5000", "mouse 600 30"] {
            game.input(event);
            game.step();
            expect::near(vec::distance(game.world().left, vec2(220, 240)), 54, 0.001);
            expect::near(vec::distance(game.world().right, vec2(420, 240)), 54, 0.001);
        }
        expect::frame(game, "up and right");
    });
}
