// The scene in which a level is played: aiming, firing, damage, and the end of a turn.

import "level" as level;

export const PULL = 56.0;
const REACH = 140;
const SLACK = 6;
export const LOOKS = #{ wood: 0xd9a05b, ice: 0xb4e4f4, stone: 0x98a0ac, gremlin: 0x8a4fc8, post: 0x5a4636, shot: 0xd9483b };

fn velocity(aim) {
    vec::rotate(vec2(760 * aim.power, 0), aim.angle)
}

// Whether the pointer has hold of the stone. A press takes it only near the sling, and it is a pull once it has moved.
fn gripped(grip, sling) {
    let at = input::mouse();
    if input::pressed("mouse_left") {
        return if vec::distance(at, sling) < REACH { #{ from: at, is_pull: false } } else { false };
    }
    if grip == false { return false; }
    grip + #{ is_pull: grip.is_pull || vec::distance(at, grip.from) > SLACK }
}

fn aimed(aim, pull, dt) {
    if pull != () {
        return #{ angle: atan(pull.y, pull.x), power: clamp(vec::length(pull) / 90, 0.2, 1.0) };
    }
    let keys = input::vector("softer", "harder", "higher", "lower");
    #{ angle: clamp(aim.angle + keys.y * 0.6 * dt, -1.5, 0.6), power: clamp(aim.power + keys.x * 0.4 * dt, 0.2, 1.0) }
}

fn shot(world) {
    let speed = velocity(world.aim);
    #{
        id: `shot ${world.shots}`,
        class: "shot",
        x: world.sling.x,
        y: world.sling.y,
        r: 10,
        vx: speed.x,
        vy: speed.y,
        density: 4,
        bounce: 0.25,
        bullet: true,
    }
}

// Where a shot fired now would be after each step of the next second. It ends at the first thing that may break.
fn path(world) {
    let space = world.space;
    let stone = shot(world);
    let frail = space.bodies.filter(|body| "strength" in body).map(|body| body.id);
    space.bodies.push(stone);
    let points = [];
    for step in 0..60 {
        space = physics::step(space);
        points.push(vec2(space.bodies[-1].x, space.bodies[-1].y));
        for contact in space.contacts {
            if contact.b == stone.id && contact.a in frail { return points; }
        }
    }
    points
}

fn fire() {
    let stone = shot(this);
    this.space.bodies.push(stone);
    this += #{ mode: "flying", shots: this.shots - 1, waited: 0.0 };
    sound::play("sounds/fire.wav");
}

// A knock does harm by how much it changes a body's speed, so light things break first.
fn take_knocks() {
    let loudest = 0.0;
    for contact in this.space.contacts {
        for id in [contact.a, contact.b] {
            let place = this.space.bodies.index_of(|body| body.id == id);
            if place < 0 || "strength" !in this.space.bodies[place] { continue; }
            let harm = contact.impulse / physics::mass(this.space.bodies[place]) - 70;
            if harm <= 0 { continue; }
            this.space.bodies[place].harm = (this.space.bodies[place].get("harm") ?? 0.0) + harm;
            loudest = max(loudest, harm);
        }
    }
    if loudest > 0 {
        sound::play("sounds/knock.wav", #{ volume: min(loudest / 300, 1.0), pitch: rand::range(0.8, 1.3) });
    }
}

fn is_gone(body) {
    body.y > 520 || ("harm" in body && body.harm >= body.strength)
}

fn burst(body, color) {
    fx::emit(body.x, body.y, #{
        count: 22,
        life: [0.4, 0.9],
        speed: [40, 220],
        gravity: 500,
        sizes: [7, 2],
        colors: [color, color, colors::alpha(color, 0)],
    });
    sound::play(if body.class == "gremlin" { "sounds/pop.wav" } else { "sounds/crack.wav" });
    camera::shake(2, 0.15);
}

fn clear_away() {
    for body in this.space.bodies.filter(|body| is_gone(body)) {
        let id = body.id;
        this.space.bodies.retain(|other| other.id != id);
        this.space.joints.retain(|joint| joint.a != id && joint.b != id);
        if body.class == "shot" { continue; }
        this.score += if body.class == "gremlin" { 500 } else { 50 };
        burst(body, LOOKS[body.class]);
    }
}

fn end_turn() {
    let is_moving = this.space.bodies.some(|body| (body.get("vx") ?? 0).abs() + (body.get("vy") ?? 0).abs() > 12);
    if !this.space.bodies.some(|body| body.class == "gremlin") {
        this += #{ mode: "won", waited: 0.0, score: this.score + this.shots * 1000 };
    } else if this.mode == "flying" && this.waited > (if is_moving { 5 } else { 1 }) {
        this += #{ mode: if this.shots > 0 { "aiming" } else { "lost" }, waited: 0.0 };
    }
    if this.mode in ["won", "lost"] { scene::replace("ending"); }
}

fn settle(world, dt) {
    world.waited += dt;
    world.space = physics::step(world.space);
    world.take_knocks();
    world.clear_away();
    world
}

fn enter(_world, number) {
    level::start(number)
}

fn tick(world, dt) {
    if world.mode == "aiming" {
        world.grip = gripped(world.grip, world.sling);
        let is_pulled = world.grip != false && world.grip.is_pull;
        world.aim = aimed(world.aim, if is_pulled { world.sling - input::mouse() }, dt);
        if input::pressed("fire") || (is_pulled && input::released("mouse_left")) { world.fire(); }
    }
    if world.mode != "aiming" || !input::down("mouse_left") { world.grip = false; }
    world = settle(world, dt);
    if !input::pressed("retry") { world.end_turn(); }
    world
}
