//! Lua's shorter path for an image that is drawn again and again.

use crate::scripted::start;
use crate::support::Sandbox;

/// Options, even empty ones, take a sprite down the general path.
#[test]
fn a_repeated_sprite_follows_what_is_called_in_between() {
    let sandbox = Sandbox::new();
    sandbox.copy("benches/scenes/sprite.png", "a.png").copy("benches/scenes/spark.png", "b.png");
    for between in [
        "",
        "gfx.translate(7.5, -3)",
        "gfx.scale(2)",
        "gfx.clip(10, 5, 30, 30)",
        "gfx.depth(-1)",
        "gfx.rect(0, 0, 40, 20, 0xff0000)",
        "gfx.clear(0x00ff00)",
        "gfx.layer({ opacity = 0.5 }) row(9) gfx.pop()",
        "gfx.sprite('b.png', 9, 9) gfx.sprite('b.png', 20, 9)",
        "end function post_draw() row(3) gfx.sprite('@frame', 30, 0)",
    ] {
        let [short, general] = ["", ", {}"].map(|options| {
            let source = format!(
                "config = {{ width = 96, height = 64 }}
                local function row(y) for x = -20, 100, 4.5 do gfx.sprite('a.png', x % 75, y{options}) end end
                function init() return 0 end function tick() return 0 end
                function draw() row(-2) row(2) {between} row(10) row(55) end"
            );
            let (game, first) = start(&sandbox, "lua", &source);
            [(); 2].map(|()| game.picture(&first).unwrap_or_else(|fault| panic!("{fault}")))
        });
        assert!(short == general, "with `{between}`");
    }
}
