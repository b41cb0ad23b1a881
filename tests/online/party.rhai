// As party.lua.
const config = #{ players: 4, tick_rate: 30, width: 64, height: 48, actions: #{ fire: ["space", "pad_a"] } };
const SPEED = 1;

fn init() { #{ players: #{}, sum: 0, shots: 0, joined: "" } }

fn on_join(world, player) {
    world.players[`${player}`] = #{ x: 0.0, y: 0.0, best: save::read("best", 0, player) };
    world.joined += `+${player}`;
    world
}

fn on_leave(world, player) {
    world.players.remove(`${player}`);
    world.joined += `-${player}`;
    world
}

fn on_action(world, action, player) {
    let gain = rand::int(1, 9);
    sound::tone(100 * player, 0.1);
    print(`shot ${player}`);
    save::write("best", save::read("best", 0, player) + 1, player);
    save::write("shots", world.shots + 1);
    timer::after(0.3, |w| w + #{ sum: w.sum + gain });
    world + #{ shots: world.shots + 1 }
}

fn tick(world) {
    for number in players::list() {
        let push = SPEED * input::vector("left", "right", "up", "down", number).x + input::axis("pad_left_x", number);
        world.players[`${number}`].x += push;
        world.players[`${number}`].y = input::mouse(number).y;
        world.sum = (world.sum * 31 + rand::int(1, 24)) % 1000003;
    }
    world
}

fn draw(world) {
    for player in world.players.values() { gfx::rect(player.x, player.y, 4, 4, colors::maroon); }
}
