// Shows recipes, which are sounds with no file. Shape one by ear, and Enter prints it to paste into a game.

const PRESETS = ["coin", "jump", "laser", "hit", "explosion", "powerup", "blip"];
const WAVES = ["square", "sine", "triangle", "saw", "noise"];
const SLIDERS = [
    #{ field: "hz", low: 20.0, high: 3000.0, step: 10.0 },
    #{ field: "volume", low: 0.0, high: 4.0, step: 0.1 },
    #{ field: "attack", low: 0.0, high: 1.0, step: 0.01 },
    #{ field: "hold", low: 0.0, high: 1.0, step: 0.01 },
    #{ field: "release", low: 0.0, high: 2.0, step: 0.02 },
    #{ field: "slide", low: -300.0, high: 300.0, step: 5.0 },
    #{ field: "jump", low: -24.0, high: 24.0, step: 1.0 },
    #{ field: "jump_time", low: 0.01, high: 0.5, step: 0.01 },
    #{ field: "vibrato", low: 0.0, high: 12.0, step: 0.25 },
    #{ field: "duty", low: 0.05, high: 0.5, step: 0.05 },
    #{ field: "noise", low: 0.0, high: 1.0, step: 0.05 },
    #{ field: "lowpass", low: 200.0, high: 20000.0, step: 200.0 },
];

fn button(column, row) {
    #{ x: 20 + (column - 1) * 86, y: 26 + row * 34, w: 82, h: 28 }
}

fn bar(row) {
    #{ x: 130, y: 112 + row * 25, w: 400, h: 18 }
}

fn is_clicked(box) {
    input::pressed("mouse_left") && collide::contains(box, input::mouse())
}

// The recipe holds only the preset and what has been changed, so it stays short.
fn written(recipe) {
    let text = `preset: "${recipe.preset}", seed: ${recipe.seed}`;
    if "wave" in recipe { text += `, wave: "${recipe.wave}"`; }
    for slider in SLIDERS {
        if slider.field in recipe { text += `, ${slider.field}: ${recipe[slider.field]}`; }
    }
    "sound::play(#{ " + text + " });"
}

fn stepped(slider, value) {
    let near = (clamp(value, slider.low, slider.high) / slider.step).round() * slider.step;
    (near * 100.0).round() / 100.0
}

fn init() {
    #{ recipe: #{ preset: "coin", seed: 0 }, row: 1, dragging: false }
}

fn tick(world) {
    let recipe = world.recipe;
    let row = world.row;
    let dragging = world.dragging && input::down("mouse_left");
    for (preset, place) in PRESETS {
        if input::pressed(`${place + 1}`) || is_clicked(button(place + 1, 1)) {
            recipe = #{ preset: preset, seed: if preset == recipe.preset { recipe.seed + 1 } else { 0 } };
        }
    }
    if input::pressed("w") {
        recipe.wave = WAVES[(WAVES.index_of(sound::recipe(recipe).wave) + 1) % WAVES.len()];
    }
    for (wave, place) in WAVES {
        if is_clicked(button(place + 1, 2)) { recipe.wave = wave; }
    }
    for place in 1..=SLIDERS.len() {
        if is_clicked(bar(place)) {
            row = place;
            dragging = true;
        }
    }
    if input::repeated("up") { row = max(row - 1, 1); }
    if input::repeated("down") { row = min(row + 1, SLIDERS.len()); }

    let slider = SLIDERS[row - 1];
    let turn = (if input::repeated("right") { 1 } else { 0 }) - (if input::repeated("left") { 1 } else { 0 });
    if dragging {
        let share = (input::mouse().x - bar(row).x) / bar(row).w;
        recipe[slider.field] = stepped(slider, lerp(slider.low, slider.high, share));
    } else if turn != 0 {
        recipe[slider.field] = stepped(slider, sound::recipe(recipe)[slider.field] + turn * slider.step);
    }

    let has_changed = !dragging && (recipe != world.recipe || world.dragging);
    if has_changed || input::pressed("space") || is_clicked(button(6, 2)) { sound::play(recipe); }
    if input::pressed("enter") || is_clicked(button(7, 2)) { print(written(recipe)); }
    #{ recipe: recipe, row: row, dragging: dragging }
}

fn draw_button(box, text, color) {
    gfx::rect(box.x, box.y, box.w, box.h, color);
    gfx::text(text, box.x + box.w / 2.0, box.y + 5, 16, colors::black, #{ align: "center" });
}

fn draw(world) {
    let fields = sound::recipe(world.recipe);
    gfx::text("1 to 7: a preset, and again for another seed. W: the wave", 20, 10, 18, colors::darkgray);
    gfx::text("Arrows or the mouse: shape it. Space plays. Enter prints", 20, 32, 18, colors::darkgray);
    for (preset, place) in PRESETS {
        let color = if preset == world.recipe.preset { colors::gold } else { colors::lightgray };
        draw_button(button(place + 1, 1), preset, color);
    }
    for (wave, place) in WAVES {
        draw_button(button(place + 1, 2), wave, if wave == fields.wave { colors::gold } else { colors::lightgray });
    }
    draw_button(button(6, 2), "Play", colors::skyblue);
    draw_button(button(7, 2), "Print", colors::skyblue);
    for (slider, place) in SLIDERS {
        let box = bar(place + 1);
        let value = fields[slider.field];
        let color = if place + 1 == world.row { colors::maroon } else { colors::gray };
        gfx::text(slider.field, 20, box.y, 16, color);
        gfx::rect(box.x, box.y, box.w, box.h, colors::lightgray);
        gfx::rect(box.x, box.y, box.w * (value - slider.low) / (slider.high - slider.low), box.h, color);
        gfx::text(value, 545, box.y, 16, color);
    }
    gfx::text(`seed ${world.recipe.seed}`, 20, 444, 16, colors::darkgray);
}
