// The same game as form.lua.
const config = #{ players: 2, actions: #{ jump: ["space", "pad_a"], fire: ["x", "z"] } };

fn init() {
    #{ used: [], menu: #{ id: "m", items: [#{ id: "go", button: "Go" }, #{ id: "n", slider: "N", value: 0.5 }] } }
}

fn on_message(world, changes) { world + changes }

fn tick(world) {
    clock::set_paused(true);
    if world.get("is_closed") == true { return world; }
    let used = ui::update(world.menu, world.get("player"));
    if used != () { world.used.push([used.id, used.value]); }
    if ui::update(world.menu, world.get("player")) != () { throw "a step's input was taken twice"; }
    world.boxes = #{ panel: ui::box(world.menu) };
    for place in 0..world.menu.items.len() {
        let item = world.menu.items[place];
        if "id" !in item { continue; }
        if item.id == used?.id && "value" in item && "button" !in item { world.menu.items[place].value = used.value; }
        world.boxes[item.id] = ui::box(world.menu, item.id);
    }
    let focused = ui::focused(world.menu);
    world.focus = focused?.id;
    if focused != () { world.focused_box = ui::box(world.menu, focused.id, focused.get("value")); }
    world.size = ui::size(world.menu);
    world.bindings = [input::bindings("jump", 1), input::bindings("fire", 1), input::bindings("jump", 2)];
    world
}

fn draw(world) {
    gfx::translate(100, 100);
    ui::draw(world.menu);
}
