use gamehost_engine::base::math::{Rect, Vec2, vec2};
use gamehost_engine::kit::collide::{Moved, Obstacles, move_box, raycast};
use gamehost_engine::kit::shapes::{self, Obstacle, Point};
use proptest::prelude::*;

fn rect(x: f64, y: f64, w: f64, h: f64) -> Rect {
    Rect { x, y, w, h }
}

fn boxes(one_way: bool, rects: impl IntoIterator<Item = Rect>) -> Obstacles {
    Obstacles::new(rects.into_iter().map(|rect| Obstacle::new(rect, one_way)).collect(), Vec::new())
}

fn moved(body: Rect, delta: Point, obstacles: &Obstacles) -> Moved {
    move_box(body, delta, obstacles).unwrap()
}

fn at(x: f64, y: f64) -> Moved {
    Moved { x, y, ..Moved::default() }
}

#[test]
fn touching_is_not_overlapping() {
    let square = rect(0.0, 0.0, 10.0, 10.0);
    assert_eq!([9.9, 10.0].map(|x| shapes::overlaps(square, rect(x, 0.0, 5.0, 5.0))), [true, false]);
    assert_eq!([-0.1, 0.0, 10.0].map(|x| shapes::contains(square, [x, 5.0])), [false, true, false]);
    assert_eq!([5.1, 5.0].map(|radius| shapes::circle_box([13.0, 14.0], radius, square)), [true, false]);
    assert_eq!([3.1, 3.0].map(|radius| shapes::circles([0.0; 2], 2.0, [3.0, 4.0], radius)), [true, false]);
}

#[test]
fn each_side_stops_at_any_speed_and_the_rest_slides() {
    let walls = [rect(-51.0, -51.0, 1.0, 102.0), rect(50.0, -51.0, 1.0, 102.0)];
    let room = boxes(false, walls.into_iter().flat_map(|wall| [wall, rect(wall.y, wall.x, wall.h, wall.w)]));
    let body = rect(0.0, 0.0, 10.0, 10.0);
    assert_eq!(moved(body, [3.0, 4.0], &room), at(3.0, 4.0));
    assert_eq!(moved(body, [1e9, 0.1], &room), Moved { right: true, ..at(40.0, 0.1) });
    assert_eq!(moved(body, [7.0, -99.0], &room), Moved { ceiling: true, ..at(7.0, -50.0) });
    assert_eq!(moved(body, [-1e6, 1e5], &room), Moved { left: true, floor: true, ..at(-50.0, 40.0) });
    // The path is the straight line, not its two legs.
    assert_eq!(moved(body, [100.0, 100.0], &boxes(false, [rect(80.0, 0.0, 9.0, 9.0)])), at(100.0, 100.0));
}

#[test]
fn a_floor_of_tiles_has_no_seams_and_no_give() {
    for (origin, one_way) in [(0.0, false), (0.3, true), (30_000.1, false)] {
        let floor =
            boxes(one_way, (0..100).map(|place| rect(origin + f64::from(place) * 16.0, origin, 16.0, 16.0)));
        for (speed, gravity) in [(1.0, 0.25), (0.7, 1e-9), (2.0, 0.0), (4.0, 400.0)] {
            let mut body = rect(origin, origin - 13.7, 12.0, 13.7);
            for step in 0..300 {
                let next = moved(body, [speed, gravity], &floor);
                assert_eq!((next.x, next.floor, next.right), (body.x + speed, true, false), "step {step}");
                assert!((next.y + body.h - origin).abs() < 0.01);
                // Through single precision, as in a game that keeps a `vec2`.
                (body.x, body.y) = ((next.x as f32).into(), (next.y as f32).into());
            }
        }
    }
}

#[test]
fn a_wall_of_tiles_gives_no_foothold() {
    let wall = boxes(false, (-20..20).map(|place| rect(10.0, f64::from(place) * 16.0, 16.0, 16.0)));
    for (y, dy) in [(0.0, 5.0), (0.0, -5.0), (3.0, 100.0)] {
        assert_eq!(
            moved(rect(0.0, y, 10.0, 16.0), [2.0, dy], &wall),
            Moved { right: true, ..at(0.0, y + dy) }
        );
    }
}

#[test]
fn a_one_way_platform_stops_only_a_fall_from_above() {
    let platform = boxes(true, [rect(0.0, 20.0, 30.0, 5.0)]);
    let from = |x, y, delta| moved(rect(x, y, 10.0, 10.0), delta, &platform);
    assert_eq!(from(5.0, 0.0, [0.0, 99.0]), Moved { floor: true, ..at(5.0, 10.0) });
    assert_eq!(from(5.0, 30.0, [0.0, -30.0]), at(5.0, 0.0));
    assert_eq!(from(-15.0, 15.0, [20.0, 0.0]), at(5.0, 15.0));
    assert_eq!(from(5.0, 11.0, [0.0, 3.0]), at(5.0, 14.0));
    assert_eq!(from(5.0, 10.0, [0.0, -1.0]), at(5.0, 9.0));
}

#[test]
fn a_box_placed_a_little_inside_comes_out() {
    let corner = boxes(
        false,
        [rect(0.0, 20.0, 16.0, 16.0), rect(16.0, 20.0, 16.0, 16.0), rect(-16.0, 0.0, 16.0, 20.0)],
    );
    assert_eq!(
        moved(rect(6.25, 11.0, 10.0, 10.0), [0.0, 1.0], &corner),
        Moved { floor: true, ..at(6.25, 10.0) }
    );
    assert_eq!(
        moved(rect(-1.0, 12.0, 10.0, 10.0), [0.0, 0.0], &corner),
        Moved { floor: true, ..at(0.0, 10.0) }
    );
    // One that finds itself among the obstacles is not stuck.
    let body = rect(0.0, 0.0, 10.0, 10.0);
    assert_eq!(moved(body, [1.0, 1.0], &boxes(false, [body])), at(1.0, 1.0));
}

#[test]
fn a_ray_stops_at_the_first_side() {
    let pair = boxes(false, [rect(20.0, 0.0, 10.0, 10.0), rect(10.0, 0.0, 10.0, 10.0)]);
    let cast = |from, to| raycast(from, to, &pair).map(|hit| (hit.point, hit.normal, hit.distance));
    assert_eq!(cast([0.0, 5.0], [99.0, 5.0]), Some(([10.0, 5.0], vec2(-1.0, 0.0), 10.0)));
    assert_eq!(cast([12.0, 14.0], [18.0, 6.0]), Some(([15.0, 10.0], vec2(0.0, 1.0), 5.0)));
    assert_eq!(cast([20.0, -5.0], [20.0, 50.0]), Some(([20.0, 0.0], vec2(0.0, -1.0), 5.0)), "down a seam");
    assert_eq!(cast([15.0, 5.0], [15.0, 5.0]), Some(([15.0, 5.0], Vec2::ZERO, 0.0)), "inside");
    assert_eq!(cast([0.0, 0.0], [99.0, 0.0]), None, "along the top");
    assert_eq!(cast([15.0, 0.0], [15.0, -9.0]), None, "away from a side");
    assert_eq!(cast([0.0, 5.0], [9.9, 5.0]), None, "short");

    let platform = boxes(true, [rect(0.0, 0.0, 10.0, 10.0)]);
    let hits = |from, to| raycast(from, to, &platform).is_some();
    assert!(
        hits([5.0, -5.0], [5.0, 20.0]) && !hits([5.0, 20.0], [5.0, -5.0]) && !hits([-5.0, 5.0], [20.0, 6.0])
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_box_never_enters_a_wall_or_leaves_the_room(
        cells in prop::collection::vec((1..9, 1..9), 0..25),
        size in (0.5..16.0, 0.5..16.0),
        origin in prop_oneof![Just(0.0), -5000.0..5000.0],
        deltas in prop::collection::vec([any_step(), any_step()], 40),
    ) {
        let border = (0..10).flat_map(|along| [(along, 0), (along, 9), (0, along), (9, along)]);
        let cells = cells.into_iter().filter(|cell| *cell != (1, 1)).chain(border);
        let place = |cell: i32| origin + f64::from(cell) * 16.0;
        let walls: Vec<Rect> = cells.map(|(x, y)| rect(place(x), place(y), 16.0, 16.0)).collect();
        let obstacles = boxes(false, walls.clone());
        let mut body = rect(place(1), place(1), size.0, size.1);
        for delta in deltas {
            Moved { x: body.x, y: body.y, .. } = moved(body, delta, &obstacles);
            let core = rect(body.x + 0.003, body.y + 0.003, body.w - 0.006, body.h - 0.006);
            prop_assert!(!walls.iter().any(|wall| shapes::overlaps(core, *wall)), "{body:?} after {delta:?}");
            prop_assert!(shapes::contains(rect(place(1), place(1), 128.0, 128.0), [core.x, core.y]));
        }
    }

    #[test]
    fn a_box_that_lands_does_not_overlap(top in -1e4..1e4, height in 0.1..100.0) {
        let floor = rect(0.0, top, 10.0, 10.0);
        let landed = moved(rect(0.0, top - 200.0, 5.0, height), [0.0, 500.0], &boxes(false, [floor]));
        prop_assert!(landed.floor && !shapes::overlaps(rect(0.0, landed.y, 5.0, height), floor));
    }
}

fn any_step() -> impl Strategy<Value = f64> {
    prop_oneof![
        Just(0.0),
        -1e-3..1e-3,
        -20.0..20.0,
        -2000.0..2000.0,
        (-3..4).prop_map(|tiles| f64::from(tiles) * 16.0)
    ]
}

proptest! {
    /// Speeds are often whole, because a seam is met on an exact diagonal.
    #[test]
    fn a_box_sliding_along_a_flat_run_is_never_stopped(
        lengths in proptest::collection::vec(1..20u8, 40),
        (start, gap, size) in (0..30u8, 0..4u8, 1..20u8),
        (along, into) in (1..24u8, 1..24u8),
        (axis, side, way) in (0..2usize, prop_oneof![Just(1.0), Just(-1.0)], prop_oneof![Just(1.0), Just(-1.0)]),
        unit in prop_oneof![Just(1.0), Just(0.5), 0.1..3.0],
    ) {
        let pair = |along: f64, across: f64| if axis == 0 { [along * way, across * side] } else { [across * side, along * way] };
        let between = |[x, y]: Point, [x2, y2]: Point| rect(x.min(x2), y.min(y2), (x - x2).abs(), (y - y2).abs());
        let edges: Vec<f64> = lengths.iter().scan(0.0, |edge, length| Some(std::mem::replace(edge, *edge + f64::from(*length)))).collect();
        let run = boxes(false, edges.windows(2).map(|ends| between(pair(ends[0], 0.0), pair(ends[1], 16.0))));
        let [start, gap, size, along, into] = [start, gap, size, along, into].map(f64::from);
        let (mut body, delta) = (between(pair(start, -gap), pair(start + size, -gap - size)), pair(along * unit, into * unit));
        for _ in 0..((edges[39] - start - size) / (along * unit)) as u32 {
            let next = moved(body, delta, &run);
            let (gone, is_stopped) = if axis == 0 { (next.x - body.x, next.left || next.right) } else { (next.y - body.y, next.floor || next.ceiling) };
            prop_assert!((gone - delta[axis]).abs() < 1e-9 && !is_stopped, "{:?} became {:?}", body, next);
            (body.x, body.y) = (next.x, next.y);
        }
    }
}
