fn press(game, name) {
    game.input(`press ${name}`);
    game.step();
}

// A game in play, with some fields of its world changed.
fn scene(file, changes) {
    sim::load(file, #{ world: sim::load(file).world() + #{ phase: "play" } + changes })
}

// The bird is just before pipe number `id`, whose gap is at a height of 220.
fn before_pipe(file, id, bird_y) {
    let x = 250.0 + id * 230.0;
    let bird = #{ x: x - 15.0, y: bird_y, dy: -410.0 };
    scene(file, #{ bird: bird, pipes: [#{ id: id, x: x, y: 220.0, gap: 160 }], score: id - 1 })
}

for name in ["flappy_bird.lua", "flappy_bird.rhai"] {
    let file = name;

    test(`${file} waits on its title for space or a pad`, || {
        for button in ["space", "pad_a"] {
            let game = sim::load(file);
            game.step(60);
            expect::eq([game.world().phase, game.world().bird.x], ["title", 0]);
            press(game, button);
            game.step(30);
            expect::near(game.world().bird.x, 75);
        }
    });

    test(`${file} flaps by keys, button, d-pad and stick`, || {
        let keys = ["press space", "press up", "press w"];
        for event in keys + ["press pad_a", "press pad_up", "axis pad_left_y -1"] {
            let game = scene(file, #{ bird: #{ x: 0.0, y: 220.0, dy: 300.0 } });
            game.input(event);
            game.step(6);
            expect::near(game.world().bird.dy, -270, 0.001, event);
            expect::eq(game.sounds(), ["jump"]);
        }
    });

    test(`${file} scores once for a pipe that it clears`, || {
        let game = before_pipe(file, 1, 240.0);
        game.step(45);
        expect::eq([game.world().phase, game.world().score, game.sounds()], ["play", 1, ["coin"]]);
    });

    test(`${file} crashes into either half of a pipe, and cannot fly over it`, || {
        for y in [120.0, 350.0, 13.0] {
            let game = before_pipe(file, 1, y);
            game.step(5);
            expect::eq([game.world().phase, game.sounds()], ["crashed", ["hit"]]);
        }
    });

    test(`${file} gets faster, with narrower gaps`, || {
        for stage in [#{ id: 1, speed: 150, gap: 158 }, #{ id: 21, speed: 210, gap: 118 }] {
            let game = before_pipe(file, stage.id, 240.0);
            let start = game.world().bird.x;
            game.step(6);
            expect::near((game.world().bird.x - start) * 10, stage.speed);
            expect::eq(game.world().pipes[1].gap, stage.gap);
        }
    });

    test(`${file} ends on the ground, saves the best score, and restarts only after a moment`, || {
        let game = before_pipe(file, 4, 240.0);
        game.step(65);
        press(game, "space");
        expect::eq([game.world().phase, game.world().bird.y, game.saved("best")], ["crashed", 411, 4]);
        game.step(48);
        expect::eq(game.world().phase, "over");
        press(game, "space");
        let world = game.world();
        expect::eq([world.phase, world.score, world.best, world.bird.x], ["play", 0, 4, 0]);
    });

    test(`${file} keeps a better score from an earlier day`, || {
        let game = sim::load(file, #{ saves: #{ best: 12 } });
        press(game, "space");
        game.step(150);
        expect::eq([game.world().phase, game.world().best, game.saved("best")], ["over", 12, 12]);
    });

    test(`${file} draws the bird in a gap`, || {
        let game = before_pipe(file, 8, 240.0);
        game.step(10);
        expect::frame(game, "gap");
    });
}

// Flaps when the bird is about to sink to the bottom of the next gap.
fn should_flap(world) {
    let score = world.score;
    let pipe = world.pipes.find(|pipe| pipe.id > score);
    world.phase != "play" || world.bird.y + world.bird.dy * 0.1 > pipe.y + pipe.gap / 2.0 - 26.0
}

test("both versions give the same worlds for a minute of play", || {
    let lua = sim::load("flappy_bird.lua", #{ seed: 7 });
    let rhai = sim::load("flappy_bird.rhai", #{ seed: 7 });
    let top_score = 0;
    while lua.tick() < 3600 {
        let flaps = should_flap(lua.world());
        for game in [lua, rhai] {
            if flaps {
                game.input("press space");
            }
            game.step(6);
        }
        expect::eq(rhai.world(), lua.world(), `tick ${lua.tick()}`);
        top_score = max(top_score, lua.world().score);
    }
    expect::eq(rhai.sounds(), lua.sounds());
    expect::truthy(top_score >= 10, "the input clears pipes");
});
