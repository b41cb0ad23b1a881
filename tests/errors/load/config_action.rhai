const config = #{
    actions: #{
        jump: ["spcae"],
    },
};

fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {}
