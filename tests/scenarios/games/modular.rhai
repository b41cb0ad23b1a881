import "lib/enemies" as enemies;
import "./lib/shapes/init.rhai" as shapes;

const SPEEDS = [2, 3];

fn init() {
    timer::after(0, "enemies.add", "bat");
    #{ enemies: [], sides: shapes::sides(), speed: SPEEDS[1] * HEALTH }
}

fn tick(world) { world }
fn draw() {}
