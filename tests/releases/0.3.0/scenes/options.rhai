fn menu(form) {
    #{ id: "options", title: "Options", back: "done", items: [
        #{ id: "name", field: "Name", value: form.name, placeholder: "Who?", max_length: 8 },
        #{ id: "lives", slider: "Lives", value: form.lives, min: 1, max: 9 },
        #{ id: "music", toggle: "Music", value: form.music },
        #{ id: "hat", choice: "Hat", options: ["cap", "crown"], value: form.hat },
        #{ id: "keys", binding: "Jump", action: "jump" },
        false,
        #{ grid: 2, items: [#{ image: "assets/tiles.png" }, #{ label: "Sure?" }, #{ id: "done", button: "Done" }, #{ button: "Never", disabled: true }] },
    ] }
}

fn enter(world, player) {
    ui::focus(menu(world.form), "lives");
    world + #{ chooser: player }
}

fn leave(world) {
    let last = menu(world.form);
    world.remove("chooser");
    world + #{ menu: #{ size: ui::size(last), box: ui::box(last, "hat"), focused: ui::focused(last).id } }
}

fn tick(world) {
    let used = ui::update(menu(world.form), world.chooser);
    if used == () { return world; }
    if used.id == "keys" {
        save::write("keys", used.value);
    } else if used.id == "done" {
        scene::pop(world.form.name, #{ fade: 0.2 });
    } else {
        world.form[used.id] = used.value;
    }
    world
}

fn draw(world) { ui::draw(menu(world.form)); }
