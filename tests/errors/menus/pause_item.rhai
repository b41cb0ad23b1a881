const config = #{
    pause_menu: [#{ id: "speed", choice: "Speed" }],
};
fn init() { #{} }
fn tick(world) { world }
fn draw() {}
