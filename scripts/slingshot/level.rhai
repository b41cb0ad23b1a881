// Makes a world from a map. A block's weight and strength are the defaults of its class, in the Tiled project.

export const COUNT = 5;

fn path(number) {
    `levels/${number}.tmx`
}

// A point in the space, as a body that has not turned sees it.
fn seen_from(body, point) {
    point - vec2(body.x, body.y)
}

fn joint(object, bodies) {
    let ends = object.properties;
    let made = #{ id: object.id, kind: object.class, a: ends.a, b: ends.b };
    if object.class == "hinge" {
        return made + #{ anchor: vec2(object.x, object.y) };
    }
    made + #{
        anchor_a: seen_from(bodies.find(|body| body.id == ends.a), object.points[0]),
        anchor_b: seen_from(bodies.find(|body| body.id == ends.b), object.points[1]),
    }
}

fn start(number) {
    let map = assets::map(path(number));
    let sling = map.objects.find(|object| object.class == "sling");
    let bodies = map.objects.filter(|object| object.class !in ["sling", "hinge", "rope"]).map(|object| physics::from_object(object));
    let joints = [];
    for object in map.objects.filter(|object| object.class in ["hinge", "rope"]) {
        joints.push(joint(object, bodies));
    }
    #{
        level: number,
        title: map.properties.title,
        mode: "aiming",
        sling: vec2(sling.x, sling.y),
        aim: #{ angle: -0.5, power: 0.75 },
        grip: false,
        shots: map.properties.shots,
        score: 0,
        // Seconds since the last shot, or since the level ended.
        waited: 0.0,
        space: #{ gravity: vec2(0, 600), bodies: bodies, joints: joints, tiles: map.layers.ground },
    }
}
