//! Graphs and closures, however Lua is run and whenever its collector is.

use gamehost_bindings::{Collector, Native, load_tuned};

use super::{COMPILED, INTERPRETED, Loader, load_options, start};
use crate::support::Sandbox;

const EAGER: Loader = |runtime| load_tuned(runtime, Native::Never, Collector::Eager);

#[test]
fn a_random_graph_is_the_same_interpreted_compiled_and_collected() {
    let game = include_str!("../../scenarios/games/graphs.lua");
    let [first, others @ ..] = [INTERPRETED, COMPILED, EAGER].map(|loader| {
        let mut session = start(&load_options(&Sandbox::new(), "lua", game, loader));
        [45, 12, 60].map(|tick| {
            session.seek(tick).unwrap_or_else(|fault| panic!("{fault}"));
            session.world_json().unwrap()
        })
    });
    assert!(first[2].contains("@closure") && others.iter().all(|other| *other == first));
}

#[test]
fn a_frozen_closure_cannot_assign_its_variable_in_native_code_either() {
    let game =
        "function init() local n = 0 return { add = function() for _ = 1, 3 do n += 1 end return n end } end
        function tick(w) return with(w, { copy = thaw(w).add(), failure = select(2, pcall(w.add)) }) end
        function draw() end";
    for loader in [INTERPRETED, COMPILED] {
        let mut session = start(&load_options(&Sandbox::new(), "lua", game, loader));
        session.seek(2).unwrap();
        let world = session.world().unwrap();
        assert_eq!(world.get("copy"), Some(&3i64.into()));
        assert_eq!(
            world.get("failure"),
            Some(&"game.lua:1: attempt to modify a readonly variable 'n'".into())
        );
    }
}

/// A removed key would otherwise keep its whole world, whose own removed keys would keep the one before.
#[test]
fn a_world_does_not_keep_earlier_ones_through_its_removed_keys() {
    let game = "function init() return { set = {} } end function draw() end
        function tick(frozen)
          local w = thaw(frozen)
          if w.last then w.set[w.last] = nil end
          w.last = { world = w, ballast = table.create(10000, 0) }
          w.set[w.last] = true
          return w
        end";
    let session = start(&load_options(&Sandbox::new(), "lua", game, INTERPRETED));
    let (game, mut moment) = (session.game(), session.now().clone());
    for _ in 0..200 {
        moment = game.step(&moment, &[], &mut |_, _| {}).unwrap().0;
    }
    game.script().collect_garbage();
    assert!(game.script().memory() < 4 << 20, "{}", game.script().memory());
}
