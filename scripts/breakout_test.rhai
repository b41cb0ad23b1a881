fn press(game, name) {
    game.input(`press ${name}`);
    game.step();
}

// A game in play, with some fields of its world changed.
fn scene(file, changes) {
    sim::load(file, #{ world: sim::load(file).world() + #{ phase: "play" } + changes })
}

fn ball(x, y, dx, dy) {
    #{ id: "flying", x: x, y: y, dx: dx, dy: dy, speed: 300.0 }
}

for name in ["breakout.lua", "breakout.rhai"] {
    let file = name;

    test(`${file} starts, then launches the ball, by space or a pad`, || {
        for button in ["space", "pad_a"] {
            let game = sim::load(file);
            game.step(10);
            expect::eq(game.world().phase, "title");
            press(game, button);
            game.step(10);
            expect::eq([game.world().phase, game.world().ball.y], ["play", 434]);
            press(game, button);
            expect::truthy(game.world().ball.y < 434, button);
            expect::eq(game.sounds(), ["song", "tone 262"]);
        }
    });

    test(`${file} carries the ball as far as the wall by keys, d-pad and stick`, || {
        let left = ["down left", "down a", "down pad_left", "axis pad_left_x -1"];
        for event in left + ["down right", "down d", "down pad_right", "axis pad_left_x 1"] {
            let game = scene(file, #{});
            game.input(event);
            game.step(40);
            let x = if event in left { 8 } else { 548 };
            expect::eq([game.world().paddle.x, game.world().ball.x], [x, x + 42], event);
        }
    });

    test(`${file} breaks a brick, scores it and turns back`, || {
        let game = scene(file, #{ ball: ball(30.0, 215.0, 0.0, -300.0) });
        game.step(5);
        let world = game.world();
        expect::eq([grid::get(world.wall, 0, 4), world.score, world.ball.dy], [".", 10, 300]);
        expect::eq(game.sounds(), ["tone 480"]);
    });

    test(`${file} only cracks a silver brick, and glances off its side`, || {
        let game = scene(file, #{ wall: grid::parse([".S"]), ball: ball(50.0, 96.0, 260.0, 150.0) });
        game.step(2);
        let world = game.world();
        expect::eq([world.wall.cells, world.ball.dx, world.ball.dy], [[".", "s"], -260, 150]);
    });

    test(`${file} returns the ball faster, at an angle set by the paddle`, || {
        let game = scene(file, #{ ball: ball(341.0, 425.0, 0.0, 300.0) });
        game.step(3);
        expect::near(game.world().ball.dx, 305 * sin(0.5));
        expect::near(game.world().ball.dy, -305 * cos(0.5));
    });

    test(`${file} widens the paddle for a gift`, || {
        let game = scene(file, #{ gifts: [#{ x: 300.0, y: 420.0, w: 28.0, h: 14.0 }] });
        game.step(10);
        expect::eq([game.world().paddle.w, game.world().gifts, game.sounds()], [100, [], ["coin"]]);
    });

    test(`${file} follows the last brick with a new wall and a faster ball`, || {
        let game = scene(file, #{ wall: grid::parse(["r"]), ball: ball(30.0, 125.0, 0.0, -300.0) });
        game.step(5);
        let world = game.world();
        expect::eq([world.level, world.score, world.ball.speed], [2, 50, 390]);
        expect::truthy("S" in world.wall.cells);
    });

    test(`${file} takes a life for a lost ball`, || {
        let game = scene(file, #{ ball: ball(30.0, 470.0, 0.0, 300.0) });
        game.step(5);
        expect::eq([game.world().phase, game.world().lives, game.world().ball.id], ["play", 2, "resting"]);
        expect::eq(game.sounds(), ["explosion"]);
    });

    test(`${file} ends with the last ball, saves the best score and restarts`, || {
        let game = scene(file, #{ ball: ball(30.0, 470.0, 0.0, 300.0), lives: 1, score: 70 });
        game.step(5);
        expect::eq([game.world().phase, game.saved("best")], ["over", 70]);
        press(game, "space");
        expect::eq(game.world(), sim::load(file).world() + #{ phase: "play", best: 70 });
    });

    test(`${file} does not save a worse score`, || {
        let game = scene(file, #{ ball: ball(30.0, 470.0, 0.0, 300.0), lives: 1, score: 70, best: 90 });
        game.step(5);
        expect::eq([game.world().phase, game.saved("best") == ()], ["over", true]);
    });

    test(`${file} draws a brick bursting`, || {
        let gift = #{ x: 400.0, y: 260.0, w: 28.0, h: 14.0 };
        let game = scene(file, #{ ball: ball(200.0, 215.0, 150.0, -260.0), gifts: [gift] });
        game.step(16);
        expect::frame(game, "burst");
    });
}

// Keeps the paddle under the ball.
fn choose_key(world) {
    let gap = world.ball.x + world.ball.dx * 0.1 - world.paddle.x - world.paddle.w / 2.0;
    if world.ball.id == "resting" {
        "space"
    } else if abs(gap) < 26.0 {
        "down"
    } else if gap < 0.0 {
        "left"
    } else {
        "right"
    }
}

test("both versions give the same worlds for a minute of play", || {
    let lua = sim::load("breakout.lua", #{ seed: 7 });
    let rhai = sim::load("breakout.rhai", #{ seed: 7 });
    let top_score = 0;
    while lua.tick() < 3600 {
        let key = choose_key(lua.world());
        for game in [lua, rhai] {
            game.input(`down ${key}`);
            game.step(5);
            game.input(`up ${key}`);
        }
        expect::eq(rhai.world(), lua.world(), `tick ${lua.tick()}`);
        top_score = max(top_score, lua.world().score);
    }
    expect::eq(rhai.sounds(), lua.sounds());
    expect::truthy(top_score >= 500, "the input breaks bricks");
});
