// Shows filters, and sound from a place. Left and Right walk, Space jumps, and each room sounds different.

const ROOM_WIDTH = 500;
const ROOMS = [
    #{ name: "Field", color: colors::lime, filter: #{} },
    #{ name: "Cave", color: colors::brown, filter: #{ reverb: 0.8 } },
    #{ name: "Canyon", color: colors::orange, filter: #{ echo: 0.5, echo_time: 0.3 } },
    #{ name: "Lake", color: colors::skyblue, filter: #{ lowpass: 500 } },
];
const BEACON = vec2(1000, 200);

fn room_at(x) {
    ROOMS[(x / ROOM_WIDTH).to_int()]
}

fn init() {
    // A loop with a place follows the camera by itself.
    let beep = #{ name: "beacon", hz: 660, hold: 0, decay: 0.15, sustain: 0, release: 0.6 };
    sound::play(beep, #{ at: BEACON, looping: true });
    #{ x: 250.0 }
}

fn tick(world, dt) {
    let way = (if input::down("right") { 1 } else { 0 }) - (if input::down("left") { 1 } else { 0 });
    let x = clamp(world.x + way * 300 * dt, 0.0, ROOMS.len() * ROOM_WIDTH - 1.0);
    camera::follow(x, 240);
    sound::filter("effects", room_at(x).filter);
    if input::pressed("space") { sound::play(#{ preset: "jump" }); }
    #{ x: x }
}

fn draw(world) {
    for (room, place) in ROOMS {
        gfx::rect(place * ROOM_WIDTH, 340, ROOM_WIDTH, 140, room.color);
        gfx::text(room.name, (place + 0.5) * ROOM_WIDTH, 390, 30, colors::black, #{ align: "center" });
    }
    gfx::line(BEACON.x, BEACON.y, BEACON.x, 340, colors::gray, 4);
    gfx::circle(BEACON.x, BEACON.y, 14, colors::gold);
    gfx::circle(world.x, 320, 20, colors::maroon);
}

fn post_draw(world) {
    gfx::text("Left and Right: walk. Space: a sound. Follow the beeps", 20, 20, 20, colors::darkgray);
}
