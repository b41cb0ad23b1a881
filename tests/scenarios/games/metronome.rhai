fn init() {
    sound::music(#{ tracks: ["c"] });
    #{ beat: sound::beat() }
}

fn tick(world) {
    if input::pressed("r") { app::restart(); }
    #{ beat: sound::beat() }
}

fn draw() {}
