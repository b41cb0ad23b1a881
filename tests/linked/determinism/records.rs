//! Small tables share a block with their fields, and may be passed over by the collector.

use gamehost_bindings::{Collector, Native, load_tuned};

use super::{COMPILED, INTERPRETED, Loader, load_options, start};
use crate::support::Sandbox;

/// Most records lie untouched through many collections, and most of what they hold is held by nothing else.
const GAME: &str = "
    Ball = { kind = 'ball' }
    Ball.__index = Ball
    local function made(i, n)
      local text, kind = `made {i} {n}`, (i + n) % 9
      if kind == 0 then return { x = i } end
      if kind == 1 then return { x = i, name = 'fixed', on = true, at = vec2(i, n) } end
      if kind == 2 then return { x = i, name = text } end
      if kind == 3 then return { x = i, inner = { y = n } } end
      if kind == 4 then return setmetatable({ x = i, y = n }, Ball) end
      local record = { x = i, y = n, z = 0 }
      record[text] = n
      if kind == 5 then record[text] = nil end
      if kind == 6 then for field = 1, 20 do record[text .. field] = field end end
      if kind == 7 then record[1] = text end
      return record
    end
    function init() return { n = 0, all = list.map(list.range(900), function(i) return made(i, 0) end) } end
    function tick(world)
      local n = world.n + 1
      local function next_of(record, i)
        for _ = 1, 4 do local x = { `spent {i}` } local _ = with(record, { x = x }) end
        local turn = (i + n) % 23
        if turn == 0 then return made(i, n) end
        if turn == 5 then return with(record, { x = { `inner {i} {n}` } }) end
        if turn == 10 then return with(record, { x = n, added = n, more = `more {i}` }) end
        if turn == 15 then local copy = thaw(record) copy[`late {n}`] = copy.kind return copy end
        return record
      end
      return { n = n, all = list.map(world.all, next_of) }
    end
    function draw() end";

#[test]
fn records_keep_what_they_hold_whenever_the_collector_runs() {
    let worlds = |loader: Loader| {
        let mut session = start(&load_options(&Sandbox::new(), "lua", GAME, loader));
        [50, 120, 13, 61].map(|tick| {
            session.seek(tick).unwrap();
            (session.world_json().unwrap(), session.game().script().memory())
        })
    };
    let uncollected = worlds(|runtime| load_tuned(runtime, Native::Never, Collector::Off));
    for loader in [INTERPRETED, COMPILED] {
        let collected = worlds(loader);
        assert!(collected.iter().zip(&uncollected).all(|((one, _), (other, _))| one == other));
        assert!(collected[3].1 < uncollected[3].1 / 4, "too little was collected to show anything");
    }
}

#[test]
fn a_keyframe_is_not_charged_for_items_that_have_only_moved_in_their_list() {
    let weights = |tick: &str| {
        let game = format!(
            "function init() return list.map(list.range(1000), function(i) return {{ x = i, y = i, z = i }} end) end
            function tick(items) return {tick} end function draw() end"
        );
        let mut session = start(&load_options(&Sandbox::new(), "lua", &game, INTERPRETED));
        let old = session.now().clone();
        session.step().unwrap();
        [None, Some((&old.world, &old.sim))].map(|kept| session.game().weigh(session.now(), kept))
    };
    for tick in
        ["list.filter(items, function(item) return item.x % 50 > 3 end)", "list.joined({ { x = 0 } }, items)"]
    {
        let [whole, added] = weights(tick);
        assert!(added < whole / 4, "{tick} adds {added} bytes of {whole}");
    }
    let [whole, added] = weights("list.map(items, function(item) return with(item, { x = 0 }) end)");
    assert_eq!(added, whole);
}
