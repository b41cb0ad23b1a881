// Shows an on-screen pad of the game's own, each finger's press, and an item in the pause menu. Try it on a phone.

const config = #{
    actions: #{ left: "left", right: "right", up: "up", down: "down", grow: "space" },
    touch: [
        #{ stick: ["left", "right", "up", "down"], x: 110, y: 370, r: 90 },
        #{ action: "grow", x: 550, y: 390, r: 60 },
    ],
    pause_menu: [#{ id: "color", choice: "Colour", options: ["maroon", "darkblue", "darkgreen"] }],
};

const COLORS = #{ maroon: colors::maroon, darkblue: colors::darkblue, darkgreen: colors::darkgreen };

fn init() {
    #{ pos: vec2(320, 200), radius: 20, color: "maroon", marks: [] }
}

fn on_menu(world, _id, color) {
    world + #{ color: color }
}

fn tick(world, dt) {
    world.pos += input::vector("left", "right", "up", "down") * 200 * dt;
    world.radius = if input::down("grow") { 40 } else { 20 };
    world.marks += input::touches_pressed();
    world
}

fn draw(world) {
    for mark in world.marks {
        gfx::circle(mark.x, mark.y, 6, colors::gray);
    }
    gfx::circle(world.pos.x, world.pos.y, world.radius, COLORS[world.color]);
}
