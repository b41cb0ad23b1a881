//! Several players, in a program with devices of its own.

use std::time::Duration;

use gamehost::WindowRequest;
use serde_json::json;

use super::{assert_says, both, refusal};
use crate::support::Sandbox;

fn parties() -> [gamehost::Builder; 2] {
    both(
        "config = { players = 3, actions = { hop = 'pad_a' } }
         function init() return '' end
         function on_join(w, p) return w .. '+' .. p end
         function on_leave(w, p) return w .. '-' .. p end
         function on_action(w, _, p) input.rumble(1, 0.5, p) save.write('last', p, p) return w .. '!' .. p end",
        "const config = #{ players: 3, actions: #{ hop: \"pad_a\" } };
         fn init() { \"\" }
         fn on_join(w, p) { `${w}+${p}` }
         fn on_leave(w, p) { `${w}-${p}` }
         fn on_action(w, name, p) { input::rumble(1, 0.5, p); save::write(\"last\", p, p); `${w}!${p}` }",
    )
}

#[test]
fn a_programs_pads_seat_players_and_rumble() {
    for builder in parties() {
        let mut game = builder.load().unwrap();
        game.step(1).unwrap();
        game.device_input("press pad5_a").unwrap();
        game.step(1).unwrap();
        let rumble =
            WindowRequest::Rumble { pad: 5, strength: u16::MAX, duration: Duration::from_millis(500) };
        assert_eq!(game.take_window_requests(), [rumble]);
        game.seek(1).unwrap();
        game.device_input("press pad2_a").unwrap();
        game.unplug_pad(5);
        game.step(1).unwrap();
        assert_eq!(game.world().unwrap(), json!("+1+2+3!3-2"));
        assert_says(&refusal(game.device_input("join 2")), "not a device's event");
    }
}

#[test]
fn another_machines_saves_never_reach_this_ones_disk() {
    for builder in parties() {
        let folder = Sandbox::new();
        let builder = builder.save_folder(folder.path("saves"));
        let mut game = builder.load().unwrap();
        for event in ["join 2", "join 3", "player 3 saves {}", "player 2 press hop", "player 3 press hop"] {
            game.input(event).unwrap();
        }
        game.step(1).unwrap();
        assert_eq!(builder.load().unwrap().saved::<u8>("last").unwrap(), Some(2));
    }
}

#[test]
fn a_program_keeps_the_names_that_it_had_before_there_were_players() {
    let calls = |lua: &str, rhai: &str| {
        both(&format!("function init() return {lua} end"), &format!("fn init() {{ {rhai} }}"))
    };
    for builder in calls("players() + on_join()", "players() + on_join()") {
        let builder = builder.function("players()", "Ours.", || 3).unwrap();
        let game = builder.function("on_join()", "Ours.", || 4).unwrap().load().unwrap();
        assert_eq!(game.world().unwrap(), json!(7));
    }
    for builder in calls("players.list() .. players.name(2)", "players::list() + players::name(2)") {
        let game = builder.function("players.list()", "Ours.", || "all but ").unwrap().load().unwrap();
        assert_eq!(game.world().unwrap(), json!("all but Player 2"));
    }
}

#[test]
fn a_game_without_players_keeps_its_own_names_and_arguments() {
    let games = both(
        "players = players or { 'ada' }
         function on_join(a, b, c) return a .. b .. c end
         function on_key(w, key, is_repeat) return is_repeat or on_join(w, key, players[1]) end
         function init() return '' end",
        "fn on_join(a, b, c) { a + b + c }
         fn on_key(w, key) { let players = [\"ada\"]; on_join(w, key, players[0]) }
         fn init() { \"\" }",
    );
    for builder in games {
        let mut game = builder.load().unwrap();
        game.input("press q").unwrap();
        game.step(1).unwrap();
        assert_eq!((game.world().unwrap(), game.take_printed()), (json!("qada"), Vec::new()));
    }
}
