// The same game as layers.lua.
const config = #{ width: 64, height: 48, smooth: true, tick_rate: 1, background: colors::white };

fn init() { #{ x: 0 } }
fn tick(world) { #{ x: world.x + 16 } }

fn draw(world, alpha, previous) {
    if alpha != 0 || world.x != previous.x {
        throw "at alpha 0, a smoothed world is the previous one";
    }
    gfx::rect(world.x, 16, 16, 16, colors::red);
}

fn post_draw(world, seconds) {
    gfx::sprite("@frame", 0, 0, #{ scale: 0.5 });
    gfx::sprite("@frame", 32, 0, #{ scale: 0.5, flip_x: true, tint: colors::yellow });
    gfx::rect(0, 40, seconds * 8, 8, colors::blue);
}
