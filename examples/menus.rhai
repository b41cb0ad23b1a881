// Shows a menu with every kind of item. Use the keys, a pad, the mouse or a finger.

const config = #{ background: 0x39406b, actions: #{ jump: ["space", "pad_a"], fire: ["x", "pad_x"] } };

fn options(world) {
    let levels = [];
    for number in 1..=8 {
        levels.push(#{ id: "level", value: number, button: number, disabled: number > 6 });
    }
    #{
        id: "options",
        title: "Options",
        items: [
            #{ id: "name", field: "Name", value: world.name, placeholder: "Yours", max_length: 12 },
            #{ id: "lives", slider: "Lives", value: world.lives, min: 1, max: 9 },
            #{ id: "speed", choice: "Speed", value: world.speed, options: ["Slow", "Usual", "Fast"] },
            #{ id: "hard", toggle: "Hard", value: world.hard },
            #{ binding: "Jump", action: "jump" },
            #{ binding: "Fire", action: "fire" },
            #{ label: `Start at level ${world.level}` },
            #{ grid: 4, items: levels },
        ],
    }
}

fn init() {
    #{ name: "", lives: 3, speed: "Usual", hard: false, level: 1 }
}

fn tick(world) {
    let used = ui::update(options(world));
    // A binding changes its action by itself. The other items are named after fields of the world.
    if used != () && used.id in world {
        world[used.id] = used.value;
    }
    world
}

fn draw(world) {
    ui::draw(options(world));
}
