fn init() { #{ enemies: [#{}, #{}, #{ ai: || 1 }] } }
fn tick(world, dt) { world }
fn draw(world) {}
