// The scene of scenes.rhai that covers another.

const QUESTION = #{ id: "ask", title: "More time?", items: [#{ button: "Yes", value: 5 }, #{ button: "No", value: 0 }] };

fn tick(world) {
    let used = ui::update(QUESTION);
    if used != () { scene::pop(used.value); }
    world
}

fn draw() {
    ui::draw(QUESTION);
}
