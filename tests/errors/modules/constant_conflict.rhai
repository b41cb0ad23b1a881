import "lib/speeds" as speeds;
const SPEED = 4;

fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {}
