// Two eyes that follow the mouse or a finger, and squeak when they are poked.

const config = #{ title: "Following eyes" };

const LEFT_EYE = vec2(220, 240);
const RIGHT_EYE = vec2(420, 240);
const EYE_RADIUS = 80.0;
const PUPIL_RADIUS = 26.0;

// The point nearest to `target` at which a pupil is still inside its eye.
fn look_at(eye, target) {
    let reach = min(vec::distance(eye, target), EYE_RADIUS - PUPIL_RADIUS);
    eye + vec::normalize(target - eye) * reach
}

fn init() {
    #{ left: LEFT_EYE, right: RIGHT_EYE }
}

fn tick(world) {
    let mouse = input::mouse();
    let is_in_an_eye = min(vec::distance(mouse, LEFT_EYE), vec::distance(mouse, RIGHT_EYE)) < EYE_RADIUS;
    if is_in_an_eye && input::pressed("mouse_left") {
        sound::play(#{ preset: "jump", wave: "sine" }, #{ at: mouse });
    }
    world + #{ left: look_at(LEFT_EYE, mouse), right: look_at(RIGHT_EYE, mouse) }
}

fn draw_eye(eye, pupil, color) {
    gfx::circle(eye.x, eye.y, EYE_RADIUS, colors::white);
    gfx::circle(pupil.x, pupil.y, PUPIL_RADIUS, color);
    gfx::circle(pupil.x, pupil.y, 11, colors::black);
    gfx::circle_outline(eye.x, eye.y, EYE_RADIUS + 2, colors::darkgray, 4);
}

fn draw(world) {
    draw_eye(LEFT_EYE, world.left, colors::brown);
    draw_eye(RIGHT_EYE, world.right, colors::darkgreen);
    gfx::text("Move the mouse, or a finger", 320, 400, 20, colors::gray, #{ align: "center" });
}
