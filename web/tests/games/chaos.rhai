// Every maths function feeds a chaotic map, so that one wrong bit anywhere soon changes the whole world.
const config = #{ width: 160, height: 120, background: 0 };

fn stirred(x, y) {
    let v = vec::rotate(vec::normalize(vec2(x + 1.0, y - 2.0)), x * 7.0);
    let sum = sin(x * 90.0) + cos(y * 1e6) + tan(x) + asin(x) + acos(y) + atan(x * 9.0) + atan(x, y - 0.5) + sinh(x);
    sum += cosh(y) + tanh(x * 3.0) + asinh(x) + acosh(y + 1.0) + atanh(x * 0.9) + exp(y * 4.0) + ln(x + 0.1);
    sum += log(y + 0.1) + log(y + 2.0, 3.0) + hypot(x, y) + (y + 1.0) ** x + sqrt(x) + (y * 55.0) % 0.7 + to_degrees(x);
    sum += to_radians(y) + round(x * 9.0) + floor(y * 9.0) + ceiling(x * 9.0) + fraction(y * 9.0) + abs(x - y);
    sum += v.x + vec::angle(v) + vec::length(v * y) + vec::dot(v, v * y) + vec::distance(v, vec2(x, y)) + lerp(x, y, x);
    sum += ease::sine_in_out(x) + ease::expo_out(y) + ease::circ_in(x) + ease::elastic_out(y) + ease::bounce_out(y);
    sum += parse_float(`${x}`) + rand::range(x, 2);
    abs(sum * 1000.0) % 1.0
}

fn init() {
    #{ points: list::range(1, 20).map(|number| #{ x: rand::float(), y: rand::float() }) }
}

fn tick(world) {
    camera::follow(world.points[0].x * 160.0, world.points[0].y * 120.0);
    #{ points: world.points.map(|p| #{ x: stirred(p.x, p.y), y: p.x }) }
}

fn draw(world) {
    for p in world.points {
        gfx::circle(p.x * 160.0, p.y * 120.0, 2.0 + p.x * 9.0, colors::orange);
        gfx::line(80, 60, p.x * 160.0, p.y * 120.0, colors::white);
    }
}
