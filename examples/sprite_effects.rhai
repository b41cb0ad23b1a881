// Shows a hit flash, an outline, a nine-slice panel, and many sprites from one call. Space hits the fox.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0x6c6fa8 };

const FOX = "assets/hero.json";

fn init() {
    #{ hurt: 0.0 }
}

fn tick(world, dt) {
    #{ hurt: if input::pressed("space") { 1.0 } else { max(world.hurt - dt * 2, 0.0) } }
}

fn draw(world) {
    gfx::sprite("assets/panel.png", 10, 10, #{ size: vec2(300, 36), border: 4 });
    gfx::text("Space hits the fox", 160, 20, 14, colors::white, #{ align: "center" });

    gfx::sprite(FOX, 20, 70, #{ scale: 3, flash: colors::alpha(colors::white, world.hurt) });
    gfx::sprite(FOX, 124, 70, #{ scale: 3, outline: colors::yellow });
    gfx::sprite(FOX, 228, 70, #{ scale: 3, outline: colors::white, tint: colors::alpha(colors::white, 0.5) });

    let coins = list::range(0, 13).map(|n| {
        #{ x: 20 + n * 20, y: 180 + sin(clock::seconds() * 4 + n / 2.0) * 16, frame: 36 + n % 4 }
    });
    gfx::sprites("assets/tiles.png", coins, #{ frame_size: 16 });
}
