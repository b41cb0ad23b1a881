// Shows values that last from one run to the next. Space scores, and X forgets the best score.

// The id names the folder that saves go in.
const config = #{ id: "gamehost-saves-example" };

fn init() {
    let visits = save::read("visits", 0) + 1;
    save::write("visits", visits);
    #{ visits: visits, score: 0, best: save::read("best", 0) }
}

fn on_key(world, key) {
    if key == "space" {
        world.score += 1;
        if world.score > world.best { save::write("best", world.score); }
        world.best = max(world.score, world.best);
    } else if key == "x" {
        save::write("best", ());
        world += #{ score: 0, best: 0 };
    }
    world
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::text("Space scores, X forgets. Close it and come back", 20, 20, 20, colors::darkgray);
    gfx::text(world.score, 320, 130, 120, colors::maroon, #{ align: "center" });
    gfx::text("Best: " + world.best, 320, 290, 32, colors::darkblue, #{ align: "center" });
    gfx::text("Visit " + world.visits, 320, 340, 20, colors::gray, #{ align: "center" });
}
