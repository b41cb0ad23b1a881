// The same game as party.lua.
const config = #{
    id: "party",
    width: 64,
    height: 48,
    players: 4,
    actions: #{ jump: ["pad_a"], left: ["pad_stick_left"] },
    keyboards: [#{ jump: "w", left: "a" }, #{ jump: "up", left: "j", fire: "enter" }],
};

fn perform(words) {
    let a = words.get(1);
    let b = words.get(2);
    let c = words.get(3);
    let d = words.get(4);
    let e = words.get(5);
    switch words[0] {
        "app.restart" => app::restart(),
        "camera.bounds" => camera::bounds(a, b, c, d),
        "camera.follow" => camera::follow(a, b, c),
        "camera.jump" => camera::jump(a, b),
        "camera.position" => camera::position(),
        "camera.select" => camera::select(a),
        "camera.to_screen" => camera::to_screen(a, b),
        "camera.zoom" => camera::zoom(a, b),
        "gfx.camera" => gfx::camera(a, b),
        "gfx.clear" => gfx::clear(a),
        "gfx.rect" => gfx::rect(a, b, c, d, e),
        "gfx.screen" => gfx::screen(),
        "input.axis" => input::axis(a, b),
        "input.bind" => input::bind(a, b, c),
        "input.bindings" => input::bindings(a, b),
        "input.down" => input::down(a, b),
        "input.label" => input::label(a, b),
        "input.last_pressed" => input::last_pressed(a),
        "input.mouse" => input::mouse(a),
        "input.pressed" => input::pressed(a, b),
        "input.released" => input::released(a, b),
        "input.repeated" => input::repeated(a, b, c, d),
        "input.rumble" => input::rumble(a, b, c),
        "input.touches" => input::touches(a),
        "input.vector" => input::vector(a, b, c, d, e),
        "input.wheel" => input::wheel(a),
        "players.here" => players::here(),
        "players.list" => players::list(),
        "players.name" => players::name(a),
        "players.ping" => players::ping(a),
        "save.read" => save::read(a, b, c),
        "save.write" => save::write(a, b, c),
        "sound.tone" => sound::tone(a, b, c, d),
        _ => throw `add ${words[0]} to this list`,
    }
}

fn note(world, line) {
    world.log.push(line);
    world
}

fn roll_call(verb, player) {
    `${verb} ${players::name(player)} ${save::read("best", 0, player)} of ${players::list().len()}`
}

fn init() { #{ log: [`init of ${players::list().len()}`], calls: [], results: [], drawing: [] } }

fn on_join(world, player) { note(world, roll_call("join", player)) }
fn on_leave(world, player) { note(world, roll_call("leave", player)) }
fn on_key(world, key, player) { note(world, `key ${key} ${player}`) }
fn on_action(world, name, player) { note(world, `action ${name} ${player}`) }
fn on_text(world, text, player) { note(world, `text ${text} ${player}`) }

fn on_message(world, message, player) {
    if "draw" in message {
        world.drawing = message.draw;
    } else {
        world.calls = message.calls;
        world.sender = player;
    }
    world
}

fn tick(world) {
    world.results = world.calls.map(|words| perform(words)).filter(|result| result != ());
    world.calls = [];
    world
}

fn draw(world) {
    for words in world.drawing {
        let result = perform(words);
        switch type_of(result) {
            "()" => (),
            "array" => throw `drew${result.reduce(|text, item| `${text} ${item}`, "")}.`,
            "string" => throw `drew ${result}.`,
            _ => throw `drew ${result.x.to_int()} ${result.y.to_int()}.`,
        }
    }
}
