// Drawing.

import "level" as level;
import "play" as play;

const INK = 0x2b2233;

fn backdrop() {
    gfx::gradient(-8, -8, 816, 464, 0x6db8ec, 0xfbeccb);
    gfx::circle(690, 70, 34, 0xfff4c2);
    for place in 0..4 {
        let x = (place * 260 + clock::seconds() * (5 + place * 2)) % 1000 - 100;
        let y = 56 + place * 53 % 110;
        gfx::rect(x, y, 104, 22, colors::white, #{ radius: 11 });
        gfx::circle(x + 38, y + 2, 18, colors::white);
        gfx::circle(x + 64, y + 5, 14, colors::white);
    }
    for hill in [[120, 260, 150], [520, 300, 190], [800, 200, 130]] {
        gfx::ellipse(hill[0], 420, hill[1], hill[2], 0xb4d6c0);
    }
    for hill in [[-20, 220, 90], [330, 240, 80], [700, 260, 100]] {
        gfx::ellipse(hill[0], 420, hill[1], hill[2], 0x98c8a0);
    }
}

fn face(r, is_hurt) {
    for side in [-1, 1] {
        gfx::polygon([side * r * 0.3, -r * 0.85, side * r * 1.05, -r * 1.35, side * r * 0.9, -r * 0.3], 0x8a4fc8);
        gfx::circle(side * 4.5, -2, 3.6, colors::white);
        gfx::circle(side * 4.5 - 1, -2, if is_hurt { 0.9 } else { 1.8 }, INK);
    }
    gfx::line(-4, 5.5, 4, 5.5, INK, 1.5);
}

fn body(body) {
    let color = play::LOOKS[body.class];
    let edge = colors::mix(color, INK, 0.5);
    let wear = if "harm" in body { body.harm / body.strength } else { 0.0 };
    gfx::push();
    gfx::translate(body.x, body.y);
    gfx::rotate(body.get("angle") ?? 0);
    if "r" in body {
        gfx::circle(0, 0, body.r, color);
        gfx::circle_outline(0, 0, body.r, edge, 1.5);
        if body.class == "gremlin" {
            face(body.r, wear > 0.2);
        } else {
            gfx::circle(-body.r * 0.3, -body.r * 0.35, body.r * 0.25, colors::alpha(colors::white, 0.5));
        }
    } else {
        gfx::rect(-body.w / 2, -body.h / 2, body.w, body.h, color, #{ radius: 2 });
        gfx::rect_outline(-body.w / 2, -body.h / 2, body.w, body.h, edge, 1.5, #{ radius: 2 });
        if wear > 0.25 { gfx::polyline([-4, -4, 1, -1, -1, 1, 4, 4], edge, 1.5); }
    }
    gfx::pop();
}

fn anchor(bodies, id, own) {
    let body = bodies.find(|body| body.id == id);
    vec2(body.x, body.y) + vec::rotate(own, body.get("angle") ?? 0)
}

fn sling(world) {
    let at = world.sling;
    let is_loaded = world.mode == "aiming";
    let pouch = if is_loaded { at - vec::rotate(vec2(play::PULL * world.aim.power, 0), world.aim.angle) } else { at };
    gfx::line(at.x, at.y + 26, at.x, at.y + 64, 0x7a5230, 8);
    gfx::polyline([at.x - 12, at.y - 6, at.x - 10, at.y + 16, at.x, at.y + 28, at.x + 10, at.y + 16, at.x + 12, at.y - 6], 0x7a5230, 6);
    gfx::polyline([at + vec2(-12, -2), pouch, at + vec2(12, -2)], 0x4a2f24, 3);
    for place in 1..(world.shots + if is_loaded { 0 } else { 1 }) {
        body(#{ class: "shot", x: at.x - 14 - place * 22, y: at.y + 52, r: 10 });
    }
    if !is_loaded { return; }
    body(#{ class: "shot", x: pouch.x, y: pouch.y, r: 10 });
}

fn path(world) {
    let points = play::path(world);
    for step in range(2, points.len(), 3) {
        gfx::circle(points[step].x, points[step].y, 2.5, colors::alpha(INK, 0.65 - step * 0.006));
    }
    gfx::circle_outline(points[-1].x, points[-1].y, 10, colors::alpha(INK, 0.5), 1.5);
}

fn field(world) {
    backdrop();
    gfx::map(world.space.tiles);
    sling(world);
    for each in world.space.bodies { body(each); }
    for joint in world.space.joints {
        // Until the first step, a hinge has only its `anchor`.
        let a = if "anchor_a" in joint { anchor(world.space.bodies, joint.a, joint.anchor_a) } else { joint.anchor };
        let b = if "anchor_b" in joint { anchor(world.space.bodies, joint.b, joint.anchor_b) } else { joint.anchor };
        gfx::line(a.x, a.y, b.x, b.y, 0x6b4a2b, 2);
        gfx::circle(b.x, b.y, 3, INK);
    }
    if world.mode == "aiming" { path(world); }
    gfx::particles();
}

fn hud(world) {
    let outlined = #{ outline: #{ color: INK, thickness: 2 } };
    let centred = outlined + #{ align: "center" };
    gfx::text(`${world.level} of ${level::COUNT}: ${world.title}`, 16, 10, 22, colors::white, outlined);
    gfx::text(world.score, 784, 10, 22, colors::white, outlined + #{ align: "right" });
    if world.mode == "aiming" && world.score == 0 {
        gfx::text("Pull back and let go, or use the arrows and Space. R starts again.", 400, 420, 16, colors::white, centred);
    }
}
