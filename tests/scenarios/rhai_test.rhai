// What only Rhai has. The tests from "traps" on check each claim of docs/rhai.md.
const LIVES = 3;
const LEVELS = [#{ speed: 1 }, #{ speed: 2 }];

fn heal(player) { player.hp += 1; }
fn heal_this() { this.hp += 1; }
fn healed(player) { player.hp += 1; player }
fn is_fastest(level) { level.speed == LEVELS[-1].speed && LEVELS.len() > 0 }
fn add_level() { LEVELS.push(3); }
fn ends_with_semicolon() { 1 + 1; }

test("no change to a copy reaches the host's world or a constant", || {
    let game = sim::load("games/vandal.rhai");
    game.step(3);
    game.step(3);
    expect::eq(game.world(), #{ items: [1], start: #{ items: [1] } });
});

test("a method's callback can read the constant that the method runs on", || {
    expect::eq(LEVELS.filter(|level| is_fastest(level)), [#{ speed: 2 }]);
});

test("a Rhai test can play a Lua game", || {
    let game = sim::load("games/dice.lua", #{ seed: 1 });
    let twin = sim::load("games/dice.rhai", #{ seed: 1 });
    game.step(4);
    twin.seek(4);
    expect::eq(game.world().rolls.len(), 4);
    expect::eq(game.world(), twin.world());
});

test("counts are integers, and a number argument takes either kind", || {
    let counts = [clock::ticks(), rand::int(1.0, 6.0), list::range(2)[0], clamp(5, 0, 3), rgb(1, 2.0, 3)];
    expect::eq(counts.map(|count| type_of(count)), ["i64", "i64", "i64", "i64", "i64"]);
    expect::eq(lerp(0, 10.0, 1), 10);
});

test("lists and maps show their contents", || {
    expect::eq(
        `${[1, 2.0, "a", 'b', (), vec2(1, 2), #{ on: true }]}`,
        `[1, 2.0, "a", 'b', (), vec2(1, 2), #{"on": true}]`
    );
    expect::eq(#{ a: [1] }.to_json(), `{"a":[1]}`);
});

test("strings split as ever", || {
    expect::eq(
        ["a,b,c".split(","), "a,b,c".split(',', 2), "a,b".split_rev(",")],
        [["a", "b", "c"], ["a", "b,c"], ["b", "a"]]
    );
    expect::eq([" a b".split(), "ab".to_chars(), "abc".split(1)], [["a", "b"], ["a", "b"], ["a", "bc"]]);
});

test("sort takes any comparison, keeps ties in order, and reports its errors", || {
    let balls = [#{ id: 1, y: 0.7 }, #{ id: 2, y: 0.2 }, #{ id: 3, y: 0.7 }];
    balls.sort(|a, b| a.y - b.y);
    expect::eq(balls.map(|ball| ball.id), [2, 1, 3]);
    expect::eq([1, 3, 2].order(|a, b| a > b), [3, 2, 1]);
    expect::eq(list::range(500).order(|a, b| rand::int(-1, 1)).len(), 500);
    expect::fails(|| [#{}, #{}].order(|a, b| a.y - b.y), "no field `y`");
});

test("traps: arguments, loop variables and assignments are copies", || {
    let player = #{ hp: 1 };
    heal(player);
    expect::eq(player.hp, 1);
    player = healed(player);
    player.heal_this();
    expect::eq(player.hp, 3);

    let balls = [#{ x: 1 }];
    for ball in balls { ball.x += 1; }
    expect::eq(balls[0].x, 1);
    for i in 0..balls.len() { balls[i].x += 1; }
    balls.for_each(|| this.x += 1);
    expect::eq(balls[0].x, 3);
});

test("traps: a closure cannot use the variable that its method was called on", || {
    let world = #{ balls: [1], g: 2 };
    expect::fails(|| world.balls.map(|b| b + world.g), "Data race detected");
    expect::eq(map(world.balls, |b| b + world.g), [3]);
    let g = world.g;
    expect::eq(world.balls.map(|b| b + g), [3]);
});

test("traps: integers and floats", || {
    expect::eq([7 / 2, -7 / 2, 7 / 2.0, -1 % 5, 2.9.to_int()], [3, -3, 3.5, -1, 2]);
    expect::fails(|| sqrt(LIVES), "no function `sqrt`");
    expect::fails(|| [1, 2][floor(1.5)], "expecting i64");
    expect::fails(|| LIVES / 0, "zero");
    expect::fails(|| 9223372036854775807 + LIVES, "overflow");
});

test("traps: floats compare with a tolerance, and text is not ordered against a number", || {
    let infinity = 1.0 / 0.0;
    expect::eq([0.1 + 0.2 == 0.3, 0.1 + 0.2 > 0.3, 1.0 < infinity, 1.0 < 1e30], [true, false, true, true]);
    expect::eq(["1" == 1, () < 2], [false, false]);
    expect::fails(|| "1" < 2, "cannot compare");
});

test("traps: constants", || {
    expect::eq([LIVES, LEVELS[1].speed], [3, 2]);
    let levels = LEVELS;
    levels[0].speed = 9;
    expect::eq(LEVELS[0].speed, 1);
    expect::fails(|| add_level(), "constant");
});

test("traps: a missing field is an error", || {
    let player = #{ hp: 1 };
    expect::fails(|| player.shield, "no field `shield`");
    expect::fails(|| player.shield ?? 0, "no field `shield`");
    expect::fails(|| player?.shield, "no field `shield`");
    expect::eq([player.get("shield") ?? 0, "shield" in player], [0, false]);
    player.shield = 2;
    expect::eq(player.shield, 2);
});

test("traps: the last statement is the result, even with a semicolon", || {
    expect::eq(ends_with_semicolon(), 2);
    expect::eq(heal(#{ hp: 1 }), ());
});

const KEPT = [1, 2];

fn same(items) { items }

fn watched(items, keeper) {
    keeper.call(|| items.len());
    return items;
}

test("a parameter that is returned is still there for a constant and a closure", || {
    expect::eq([same(KEPT), KEPT], [[1, 2], [1, 2]]);
    let counters = [];
    expect::eq(watched([1, 2, 3], |counter| counters.push(counter)), [1, 2, 3]);
    expect::eq(call(counters[0]), 3);
});

fn kept_apart(items) { items }

test("a shared value that is curried into a function stays with its closure", || {
    let items = #{ a: 1 };
    let count = || items.len();
    expect::eq([Fn("kept_apart").curry(items).call(), count.call()], [#{ a: 1 }, 1]);
});

test("what one timer leaves in the world is made plain before the next sees it", || {
    let game = sim::load("games/bells.rhai");
    game.step(2);
    expect::eq(game.world(), #{ bells: [#{ note: "b" }, #{ note: "b" }, #{ note: "b" }], seen: ["string", "string", "string"] });
});

test("a whole number is the same text however it is asked for, and stays a number", || {
    let least = -9223372036854775807 - 1;
    expect::eq([`${least}`, least.to_string(), "" + least].filter(|text| text != "-9223372036854775808"), []);
    expect::eq([LIVES.to_string(), to_string(LIVES), type_of(least), type_of(`${least}`)], ["3", "3", "i64", "string"]);
});

test("characters compare by their numbers, and with text", || {
    let compared = |a, b| [a == b, a != b, a < b, a <= b, a > b, a >= b];
    for pair in [['a', 'a'], ['Z', 'a'], ['é', 'z'], ['9', '😀']] {
        expect::eq(compared.call(pair[0], pair[1]), compared.call(pair[0].to_int(), pair[1].to_int()));
        expect::eq(compared.call(pair[0], `${pair[1]}`), compared.call(pair[0], pair[1]));
    }
});
