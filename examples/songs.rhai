// Shows a song written as text, and `sound::beat`. Press Space on the beat. P pauses.

const SONG = #{
    tempo: 120,
    tracks: [
        #{ notes: "o5 l8 e g a4 g e d4 | c d e g e4 r4 | e g a4 >c< a g4 | e d c d c4 r4", duty: 0.25, vibrato: 0.1 },
        #{ notes: "l8 o2 [a >a<]4 [f >f<]4 [c >c<]4 [g >g<]4", wave: "triangle", volume: 1.2 },
        #{ notes: "o3 [c4]16", wave: "sine", slide: -160, decay: 0.15, sustain: 0, volume: 1.6 },
        #{ notes: "o8 l8 [r c]16", wave: "noise", highpass: 5000, decay: 0.05, sustain: 0 },
    ],
};

fn init() {
    sound::music(SONG);
    #{ streak: 0, paused: false }
}

fn on_key(world, key) {
    if key == "p" {
        world.paused = !world.paused;
        sound::pause_music(world.paused);
    } else if key == "space" && !world.paused {
        let is_on_time = abs(sound::beat() - sound::beat().round()) < 0.2;
        sound::play(#{ preset: if is_on_time { "blip" } else { "hit" } });
        world.streak = if is_on_time { world.streak + 1 } else { 0 };
    }
    world
}

fn tick(world) {
    world
}

fn draw(world) {
    let beat = sound::beat();
    gfx::text("Press Space on the beat. P pauses", 20, 20, 20, colors::darkgray);
    for place in 0..4 {
        let is_now = beat.floor() % 4 == place;
        let radius = if is_now { 60 - 25 * (beat % 1) } else { 35 };
        gfx::circle(125 + place * 130, 220, radius, if is_now { colors::maroon } else { colors::lightgray });
    }
    gfx::text(`${world.streak} in a row`, 320, 340, 30, colors::darkgray, #{ align: "center" });
}
