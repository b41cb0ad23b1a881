fn press(game, name) {
    game.input(`press ${name}`);
    game.step();
}

// A game in play with its gun loaded, and with some fields of its world changed.
fn scene(file, changes) {
    let world = sim::load(file).world();
    world.ship.reload = 0;
    sim::load(file, #{ world: world + #{ phase: "play" } + changes })
}

fn missile(x, y) {
    #{ id: 0, x: x, y: y, w: 3.0, h: 12.0 }
}

fn fleet(x, y) {
    #{ at: vec2(x, y), way: 1, wait: 1, beat: 0 }
}

fn count_blocks(world) {
    world.shields.cells.filter(|cell| cell == "#").len()
}

for name in ["space_invaders.lua", "space_invaders.rhai"] {
    let file = name;

    test(`${file} waits on its title for space or a pad`, || {
        for button in ["space", "pad_a"] {
            let game = sim::load(file);
            game.step(45);
            expect::eq([game.world().phase, game.world().fleet.at.x], ["title", 104]);
            press(game, button);
            game.step(45);
            expect::eq([game.world().fleet.at.x, game.sounds()], [114, ["tone 660", "tone 98"]]);
        }
    });

    test(`${file} moves by keys, d-pad and stick`, || {
        let left = ["down left", "down a", "down pad_left", "axis pad_left_x -1"];
        for event in left + ["down right", "down d", "down pad_right", "axis pad_left_x 1"] {
            let game = scene(file, #{});
            game.input(event);
            game.step(6);
            expect::near(game.world().ship.x, if event in left { 277 } else { 329 }, 0.001, event);
        }
    });

    test(`${file} shoots the lowest alien of a column, and reloads before the next shot`, || {
        let game = scene(file, #{});
        game.input("down pad_a");
        game.step(26);
        let world = game.world();
        expect::eq([world.score, world.aliens.len(), vec2(4, 4) in world.aliens], [10, 44, false]);
        expect::eq(game.sounds(), ["laser", "hit"]);
        game.step();
        expect::eq(game.world().shots.len(), 1);
    });

    test(`${file} sends a saucer that is worth 200`, || {
        let game = scene(file, #{ lives: 9 });
        game.step(18 * 60 + 120);
        expect::near(game.world().saucer.x, 200);
        game = scene(file, #{ saucer: game.world().saucer, shots: [missile(220.0, 72.0)] });
        game.step();
        expect::eq([game.world().score, game.world().saucer.x, game.sounds()], [200, 700, ["coin"]]);
    });

    test(`${file} wears a shield away from both sides`, || {
        let game = scene(file, #{ shots: [missile(95.0, 420.0)], bombs: [missile(240.0, 350.0)] });
        let before = count_blocks(game.world());
        game.step(12);
        expect::eq([count_blocks(game.world()), game.world().shots], [before - 2, []]);
    });

    test(`${file} steps down and turns at the edge`, || {
        let game = scene(file, #{ fleet: fleet(204, 86) });
        game.step();
        expect::eq([game.world().fleet.at, game.world().fleet.way], [vec2(204, 102), -1]);
    });

    test(`${file} marches faster with fewer aliens, and in later waves`, || {
        let beats = [];
        for changes in [#{}, #{ wave: 5 }, #{ aliens: [vec2(0, 0)] }] {
            let game = scene(file, changes + #{ fleet: fleet(20, 86) });
            game.step(60);
            beats.push(game.world().fleet.beat);
        }
        expect::eq(beats, [2, 4, 20]);
    });

    test(`${file} follows the last alien with a lower wave`, || {
        let game = scene(file, #{ aliens: [vec2(0, 0)], shots: [missile(120.0, 112.0)] });
        game.step();
        let world = game.world();
        expect::eq([world.wave, world.score, world.aliens.len(), world.fleet.at.y], [2, 50, 45, 102]);
    });

    test(`${file} takes a life for a bomb, but not twice in a row`, || {
        let game = scene(file, #{ bombs: [missile(315.0, 420.0)] });
        game.step();
        expect::eq([game.world().lives, game.sounds()], [2, ["explosion"]]);
        game = scene(file, game.world() + #{ bombs: [missile(315.0, 420.0)] });
        game.step(10);
        expect::eq(game.world().lives, 2);
    });

    test(`${file} ends when the fleet lands, and does not save a worse score`, || {
        let game = scene(file, #{ fleet: fleet(204, 262), score: 70, best: 90 });
        game.step(61);
        expect::eq([game.world().phase, game.saved("best") == ()], ["over", true]);
    });

    test(`${file} ends with the last life, saves the best score, and restarts after a moment`, || {
        let game = scene(file, #{ bombs: [missile(315.0, 420.0)], lives: 1, score: 70 });
        game.step(5);
        press(game, "space");
        expect::eq([game.world().phase, game.saved("best")], ["lost", 70]);
        game.step(60);
        press(game, "space");
        expect::eq(game.world(), sim::load(file).world() + #{ phase: "play", best: 70 });
    });

    test(`${file} draws a battle`, || {
        let game = scene(file, #{ saucer: #{ id: 1, x: 60.0, y: 52.0, w: 39.0, h: 15.0 } });
        game.input("down space");
        game.step(62);
        expect::frame(game, "battle");
    });
}

// Heads for a place under the lowest alien.
fn choose_key(world) {
    let gap = world.fleet.at.x + world.aliens[-1].x * 48 + world.fleet.way * 15 - world.ship.x;
    if abs(gap) < 40.0 { "up" } else if gap < 0.0 { "left" } else { "right" }
}

test("both versions give the same worlds for a minute of play", || {
    let lua = sim::load("space_invaders.lua", #{ seed: 7 });
    let rhai = sim::load("space_invaders.rhai", #{ seed: 7 });
    let top_score = 0;
    while lua.tick() < 3600 {
        let key = choose_key(lua.world());
        for game in [lua, rhai] {
            game.input("press space");
            game.input(`down ${key}`);
            game.step(13);
            game.input(`up ${key}`);
        }
        expect::eq(rhai.world(), lua.world(), `tick ${lua.tick()}`);
        top_score = max(top_score, lua.world().score);
    }
    expect::eq(rhai.sounds(), lua.sounds());
    expect::truthy(top_score >= 1000, "the input shoots aliens");
});
