import "play" as play;

const SLING = [110, 338];

fn level(number) {
    sim::load("main.rhai", #{ saves: #{ level: number } })
}

// The button comes up in the next step.
fn drag(game, from, to) {
    for event in [`mouse ${from[0]} ${from[1]}`, "down mouse_left"] { game.input(event); }
    game.step(1);
    game.input(`mouse ${to[0]} ${to[1]}`);
    game.step(4);
    game.input("up mouse_left");
}

fn shoot(game, x, y) {
    drag(game, SLING, [x, y]);
    game.step(2);
    while game.world().mode == "flying" { game.step(40); }
}

test("the recording wins the first level, and the second is saved", || {
    let game = sim::load("main.rhai");
    game.replay("recordings/watchtower.replay");
    expect::eq([game.world().mode, game.world().shots], ["won", 2]);
    expect::truthy("sounds/pop.wav" in game.sounds());
    expect::eq([game.scene(), game.saved("level")], ["ending", 2]);
    expect::frame(game, "won");
    game.input("press space");
    game.step(1);
    expect::eq([game.scene(), game.world().level], ["play", 2]);
    game.seek(102);
    expect::frame(game, "hit");
});

test("every level stands until it is shot at", || {
    for number in 1..=5 {
        let game = level(number);
        game.step(240);
        expect::eq([game.world().mode, game.world().score], ["aiming", 0], `level ${number}`);
        if number > 1 { expect::frame(game, `level_${number}`); }
    }
});

test("a level can be drawn before its first step, which adds its hinges' anchors", || {
    let game = level(3);
    game.step(0);
    expect::eq([game.tick(), "anchor_a" in game.world().space.joints[0]], [0, false]);
});

test("the seesaw and the wrecking ball can be won", || {
    for plan in [[3, [[45, 375]]], [4, [[20, 342], [22, 350], [45, 405]]]] {
        let game = level(plan[0]);
        for pull in plan[1] { shoot(game, pull[0], pull[1]); }
        expect::eq(game.world().mode, "won");
    }
});

test("a shot takes the path that was drawn for it, bounces and all", || {
    for pull in [[20, 342], [30, 310], [60, 400]] {
        let game = level(2);
        drag(game, SLING, pull);
        for point in play::path(game.world()) {
            game.step(1);
            let stone = game.world().space.bodies[-1];
            expect::eq(vec2(stone.x, stone.y), point);
        }
    }
});

test("only a pull spends a stone", || {
    let game = level(1);
    let aim = game.world().aim;
    for stroke in [[[400, 100], [400, 100]], [[400, 100], [20, 350]], [SLING, SLING], [[60, 300], [62, 301]]] {
        drag(game, stroke[0], stroke[1]);
        game.step(2);
        expect::eq([game.world().shots, game.world().aim], [3, aim], `${stroke}`);
    }
    drag(game, SLING, [20, 350]);
    game.step(1);
    expect::eq(game.world().shots, 2);
});

test("the win is saved in the step that shows it", || {
    let game = level(3);
    drag(game, SLING, [45, 375]);
    while game.scene() == "play" { game.step(1); }
    expect::eq([game.world().mode, game.saved("level")], ["won", 4]);
});

test("three misses lose, and the level starts again", || {
    let game = level(1);
    for miss in 0..3 { shoot(game, 200, 400); }
    expect::eq(game.world().mode, "lost");
    game.input("press space");
    game.step(1);
    expect::eq([game.world().mode, game.world().shots], ["aiming", 3]);
});
