// The bouncing balls' step in Rhai. It uses nothing of gamehost's, so that a bare engine can run it too.

fn init() {
    let balls = [];
    for i in 1..=10000 {
        balls.push(#{ x: i * 37.31 % 624, y: i * 91.77 % 464, dx: i * 13.7 % 240 - 120, dy: i * 29.3 % 240 - 120 });
    }
    #{ balls: balls }
}

fn moved(ball, dt) {
    let x = ball.x + ball.dx * dt;
    let y = ball.y + ball.dy * dt;
    let dx = if x < 0.0 || x > 624.0 { -ball.dx } else { ball.dx };
    let dy = if y < 0.0 || y > 464.0 { -ball.dy } else { ball.dy };
    #{ x: x, y: y, dx: dx, dy: dy }
}

fn tick(world, dt) {
    world.balls = world.balls.map(|ball| moved(ball, dt));
    world
}

fn draw() {}
