fn init() { #{} }
fn tick(world) {
    world.id = ui::update(#{ id: "menu", items: [#{ button: "Play" }] }).id;
    world
}
fn draw() {}
