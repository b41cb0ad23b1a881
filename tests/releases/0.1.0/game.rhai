// Uses the whole API, and keeps what it returns in the world. Keys set off the calls that change the state.

import "lib/facts" as facts;
import "lib/picture" as picture;

const config = #{
    title: "Release 0.1.0",
    id: "Release 0.1.0",
    width: 240,
    height: 160,
    background: "#203040",
    fps: 50,
    tick_rate: 50,
    step: "fixed",
    max_steps_per_frame: 4,
    smooth: true,
    pixel_art: true,
    scale: 2,
    fullscreen: false,
    show_metrics: false,
    icon: "assets/hero.png",
    actions: #{ jump: ["space", "pad_a"], east: ["right", "pad_stick_right"] },
};

fn noted(world, entry) {
    return world + #{ log: list::appended(world.log, [clock::ticks(), entry]) };
}

fn dice() {
    let first = [rand::float(), rand::range(-2, 2), rand::int(1, 1000), rand::chance(0.5)];
    return [first, rand::pick(["a", "b", "c"]), rand::shuffled([1, 2, 3, 4, 5])];
}

fn init(data) {
    let level = assets::map("assets/level.tmx");
    let world = #{
        facts: facts::gather(level),
        ground: tiles::set(level.layers.ground, vec2(70, 20), 16),
        saved: [save::read("everything", "none"), save::read("My best", 0), save::read("con") == ()],
        dice: dice(),
        log: [],
        x: 100,
        beats: 0,
        drift: 0,
        sum: 0,
        done: false,
        slow: timer::after(3, "ring", #{ bell: vec2(1, 2) }),
        system: systems::attach("drift", #{ speed: 25 }),
    };
    timer::every(0.25, "facts.count", 2);
    if data != () { world = noted(world, data); }
    return world;
}

fn ring(world, data) {
    return noted(world, ["ring", data]);
}

fn drift(world, dt, data) {
    return world + #{ drift: world.drift + data.speed * dt };
}

fn tick(world, dt) {
    let way = input::vector("left", "east", "up", "down");
    let view = camera::position();
    let far = camera::to_world(10, 20);
    let near = camera::to_screen(vec2(10, 20));
    world.x += way.x * 50 * dt;
    world.now = #{
        time: [clock::ticks(), clock::seconds(), clock::dt(), clock::rate(), clock::scale(), clock::paused()],
        held: [input::down("east"), input::down("mouse_left"), input::down("pad2_b"), input::down("any")],
        axes: [input::axis("pad_left_x"), input::axis("pad1_left_y"), input::axis("pad2_right_trigger")],
        mouse: input::mouse(),
        camera: [facts::rounded(view.x / 100), facts::rounded(far.y / 100), facts::rounded(near.x / 100)],
    };
    // Every step counts, and not only those that a replay checks.
    let seen = world.now.camera[0] + world.now.camera[1] + facts::rounded(world.now.axes[0]);
    world.sum = (world.sum * 31 + seen + rand::int(0, 99) + 100000) % 1000003;
    if input::pressed("pad2_b") { world = noted(world, "pad 2 down"); }
    if input::released("mouse_left") { world = noted(world, input::mouse()); }
    if input::wheel() != 0 { world = noted(world, input::wheel()); }
    return world;
}

fn start_effects() {
    camera::jump(110, 80);
    camera::bounds(-40, -20, 400, 300);
    camera::follow(150, 90, 0.5);
    camera::zoom(1.25, 2);
    camera::shake(3, 2);
    fx::flash(colors::white, 1);
    fx::fade_to(colors::darkblue, 0.25, 2);
    fx::swap(colors::red, colors::magenta);
    fx::cycle([colors::blue, colors::pink, colors::orange], 3);
}

fn end_effects() {
    camera::bounds();
    camera::follow(120, 80);
    camera::zoom(1);
    fx::clear();
}

fn make_sounds() {
    let id = sound::play("assets/coin.wav", #{ volume: 0.5, pitch: 2, pan: -1, looping: true });
    sound::set(id, #{ volume: 1, pitch: 0.5, pan: 1, looping: false });
    sound::stop(id);
    sound::stop(sound::play("assets/coin.wav"));
    sound::music("assets/day.ogg", #{ volume: 0.5, fade: 1 });
    sound::pause_music(true);
    sound::pause_music(false);
    sound::stop_music(0.5);
    sound::stop_music();
    sound::stop(sound::tone(440, 0.1));
    for wave in ["square", "sine", "triangle", "saw", "noise"] {
        sound::tone(220, 0.1, wave);
    }
    sound::volume(0.5);
}

fn write_saves(world) {
    let twice = #{ hp: 3 };
    let everything = #{
        plain: [true, false, "é \"text\"\n", 3, -0.1, 1e300, 9007199254740991, []],
        endless: [1.0 / 0.0, -1.0 / 0.0, 0.0 / 0.0],
        sparse: #{ "1": "a", "5": "b", "-2": "c", name: "d" },
        whole: 3.0,
        place: vec2(1.5, -0.1),
        repeated: [twice, twice],
        ground: world.ground,
    };
    save::write("everything", everything);
    save::write("My best", 120);
    save::write("con", true);
    save::write("gone", 1);
    save::write("gone", ());
}

fn change_window() {
    app::set_fps(30);
    app::set_fullscreen(false);
    app::show_cursor(false);
}

fn stop_schedule(world) {
    let left = timer::remaining(world.slow);
    timer::cancel(world.slow);
    systems::detach(world.system);
    return noted(world, [facts::rounded(left ?? -1), timer::remaining(world.slow) == ()]);
}

fn on_key(world, key) {
    if key == "e" { start_effects(); }
    if key == "x" { end_effects(); }
    if key == "m" { make_sounds(); }
    if key == "s" { write_saves(world); }
    if key == "w" { change_window(); }
    if key == "t" { world = stop_schedule(world); }
    if key == "c" { timer::cancel_all(); }
    if key == "1" { clock::set_rate(40); }
    if key == "2" { clock::set_scale(2); }
    if key == "3" { clock::reset(); }
    if key == "4" { clock::set_paused(clock::paused() == false); }
    if key == "5" { rand::seed(99); }
    if key == "r" { app::restart(#{ level: 2, sum: world.sum }); }
    if key == "q" { app::quit(); }
    if key == "escape" { world.done = true; }
    if key == "b" { world.beats = -100; }
    return noted(world, key);
}

fn on_action(world, name) {
    return noted(world, ["action", name]);
}

fn on_text(world, text) {
    return noted(world, ["text", text]);
}

fn on_reload(world) {
    return noted(world, "reloaded");
}

fn on_quit(world) {
    save::write("last", world.sum);
}

fn stop_when(world) {
    return world.done;
}

fn check_world(world) {
    if world.beats < 0 { return "the beats ran backwards"; }
    return true;
}

fn draw(world, alpha, previous) {
    picture::paint(world, alpha, previous);
}

fn post_draw(world, seconds) {
    gfx::sprite("@frame", 0, 0);
    gfx::sprite("@frame", 200, 130, #{ scale: 0.125 });
    gfx::rect(0, 157, seconds * 20, 3, colors::white);
}
