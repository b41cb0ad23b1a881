// The same game as puppet.lua. Rhai cannot call a module's function by its name, so `perform` lists them.
const config = #{
    id: "puppet",
    width: 64,
    height: 48,
    actions: #{ jump: ["space", "w", "pad_a"], left: ["a", "pad_stick_left"] },
};

fn perform(name, args) {
    let a = args.get(0);
    let b = args.get(1);
    let c = args.get(2);
    let d = args.get(3);
    let e = args.get(4);
    switch name {
        "clock.ticks" => clock::ticks(),
        "clock.seconds" => clock::seconds(),
        "clock.dt" => clock::dt(),
        "clock.rate" => clock::rate(),
        "clock.set_rate" => clock::set_rate(a),
        "clock.scale" => clock::scale(),
        "clock.set_scale" => clock::set_scale(a),
        "clock.reset" => clock::reset(),
        "clock.set_paused" => clock::set_paused(a),
        "noise.at" => noise::at(a, b, c, d),
        "collide.raycast" => collide::raycast(a, b, c),
        "collide.visible" => collide::visible(a, b, c),
        "rand.float" => rand::float(),
        "rand.range" => rand::range(a, b),
        "rand.int" => rand::int(a, b),
        "rand.chance" => rand::chance(a),
        "rand.pick" => rand::pick(a),
        "rand.shuffled" => rand::shuffled(a),
        "rand.seed" => rand::seed(a),
        "timer.after" => timer::after(a, b, c),
        "timer.every" => timer::every(a, b, c),
        "timer.cancel" => timer::cancel(a),
        "timer.cancel_all" => timer::cancel_all(),
        "timer.remaining" => timer::remaining(a),
        "systems.attach" => systems::attach(a, b),
        "systems.detach" => systems::detach(a),
        "tween.to" => tween::to(a, b, c, d),
        "tween.cancel" => tween::cancel(a),
        "sequence.start" => sequence::start(a, b),
        "sequence.cancel" => sequence::cancel(a),
        "sequence.running" => sequence::running(a),
        "sequence.finish" => sequence::finish(a),
        "input.bind" => input::bind(a, b),
        "input.bindings" => input::bindings(a),
        "input.last_pressed" => input::last_pressed(),
        "input.repeated" => input::repeated(a, b, c),
        "input.label" => input::label(a),
        "camera.follow" => camera::follow(a, b, c),
        "camera.jump" => camera::jump(a, b),
        "camera.bounds" => camera::bounds(a, b, c, d),
        "camera.zoom" => camera::zoom(a, b),
        "camera.shake" => camera::shake(a, b),
        "camera.position" => camera::position(),
        "camera.to_world" => camera::to_world(a, b),
        "camera.to_screen" => camera::to_screen(a, b),
        "fx.flash" => fx::flash(a, b),
        "fx.fade_to" => fx::fade_to(a, b, c),
        "fx.swap" => fx::swap(a, b),
        "fx.cycle" => fx::cycle(a, b),
        "fx.clear" => fx::clear(),
        "app.restart" => app::restart(a),
        "app.quit" => app::quit(),
        "input.down" => input::down(a),
        "input.pressed" => input::pressed(a),
        "input.released" => input::released(a),
        "input.vector" => input::vector(a, b, c, d),
        "input.axis" => input::axis(a),
        "input.mouse" => input::mouse(),
        "input.wheel" => input::wheel(),
        "input.touches" => input::touches(),
        "sound.play" => sound::play(a, b),
        "sound.stop" => sound::stop(a),
        "sound.music" => sound::music(a, b),
        "sound.pause_music" => sound::pause_music(a),
        "sound.stop_music" => sound::stop_music(),
        "sound.beat" => sound::beat(),
        "sound.recipe" => sound::recipe(a),
        "sound.filter" => sound::filter(a, b),
        "sound.tone" => sound::tone(a, b),
        "save.write" => save::write(a, b),
        "save.read" => save::read(a, b),
        "assets.json" => assets::json(a),
        "assets.text" => assets::text(a),
        "assets.image_size" => assets::image_size(a),
        "gfx.rect" => gfx::rect(a, b, c, d, e),
        "gfx.text" => gfx::text(a, b, c, d, e),
        "gfx.sprite" => gfx::sprite(a, b, c, d),
        "gfx.push" => gfx::push(),
        "gfx.pop" => gfx::pop(),
        "gfx.screen" => gfx::screen(),
        "gfx.size" => gfx::size(),
        "assets.map" => assets::map(a, b),
        "collide.pairs" => collide::pairs(a),
        "physics.from_object" => physics::from_object(a),
        "physics.mass" => physics::mass(a),
        "physics.query" => physics::query(a, b),
        "physics.raycast" => physics::raycast(a, b, c),
        "physics.shapecast" => physics::shapecast(a, b, c, d),
        "physics.step" => physics::step(a),
        "tiles.at" => tiles::at(a, b),
        "tiles.center" => tiles::center(a, b),
        "tiles.set" => tiles::set(a, b, c),
        _ => throw `add ${name} to this list`,
    }
}

fn init(data) {
    #{ cues: data?.get("cues") ?? [], results: [], log: [`init at ${clock::ticks()}`] }
}

fn tick(world) {
    for cue in world.cues {
        if cue[0] == clock::ticks() {
            let result = perform(cue[1], cue.extract(2));
            if result != () {
                world.results.push(result);
            }
        }
    }
    world
}

fn draw(world) {
    for cue in world.cues {
        if cue[0] == "draw" {
            perform(cue[1], cue.extract(2));
        }
    }
}

fn note(world, label) {
    world.log.push(`${clock::ticks()} ${label}`);
    world
}

fn finished(world) { note(world, "finished") }

fn has_reached(world, tick) { clock::ticks() >= tick }

fn note_system(world, dt, label) { note(world, label) }

// A timer or a system that makes a call of its own.
fn relay(world, request) {
    perform(request[0], request.extract(1));
    note(world, "relay")
}

fn relay_system(world, dt, request) { relay(world, request) }

fn on_key(world, key) { note(world, `key ${key}`) }
fn on_action(world, name) { note(world, `action ${name}`) }
fn on_text(world, text) { note(world, `text ${text}`) }
