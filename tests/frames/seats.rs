//! Several players at one machine.

use gamehost_host::run::RunOptions;
use gamehost_host::screen::ScreenEvent;
use serde_json::json;

use crate::player::{Player, play};
use crate::support::Sandbox;

const GAME: &str = "config = { players = 3, actions = { go = { 'pad_a', 'pad_stick_left' } },
        keyboards = { { go = 'w', both = 'space' }, { go = 'up', both = 'space' } } }
    function init() return { going = '' } end function draw() end
    function on_key(w, key, player)
        if key == 'r' then input.bind('go', 'k', 2) end
        if key == 'b' then input.rumble(0.5, 1, 2) input.rumble(2, 99, 1) end
        return w
    end
    function tick(w)
        local going = ''
        for _, player in players.list() do going ..= player .. (input.down('go', player) and '+' or '-') end
        return { going = going }
    end";

fn sofa(options: RunOptions, test: impl FnOnce(&mut Player<'_>, &Sandbox)) {
    let folder = Sandbox::new();
    play(folder.write("main.lua", GAME), "main.lua", options, |player| test(player, &folder));
}

/// `going` has each player's number, and + if they hold `go`.
#[track_caller]
fn gives(player: &mut Player<'_>, events: &str, going: &str) {
    if !events.is_empty() {
        player.input(events);
    }
    player.frames(3);
    assert_eq!(player.world(), json!({ "going": going }), "after {events}");
}

fn recorded(player: &Player<'_>) -> Vec<String> {
    let replay = player.session().replay(player.tick()).unwrap();
    replay.events.iter().map(|(_, event)| event.to_string()).collect()
}

#[test]
fn a_press_seats_a_pad_until_it_is_unplugged() {
    sofa(RunOptions::default(), |player, _| {
        gives(player, "down pad1_a, axis pad4_left_x -1", "1+");
        gives(player, "press pad4_b, down pad2_a", "1+2+3+");
        gives(player, "press pad3_a", "1+2+3+");
        player.send(ScreenEvent::PadDisconnected(4));
        player.send(ScreenEvent::PadDisconnected(1));
        gives(player, "", "1-3+");
        gives(player, "down pad3_b", "1-2-3+");
        let events = "down pad1_a, join 2, player 2 axis pad4_left_x -1, player 2 down pad4_b, player 2 up pad4_b, \
            join 3, player 3 down pad2_a, leave 2, up pad1_a, join 2, player 2 down pad3_b";
        assert_eq!(recorded(player).join(", "), events);
        gives(player, "press b", "1-2-3+");
        assert_eq!(player.machine.borrow().rumbles, [(3, 0.5, 1.0), (1, 1.0, 10.0)]);
    });
}

#[test]
fn a_key_that_only_the_second_map_has_seats_its_player() {
    sofa(RunOptions::default(), |player, _| {
        gives(player, "press space, down w", "1+");
        gives(player, "down up, down space", "1+2+");
        let events = "down space, up space, down w, join 2, player 2 keyboard 2, player 2 down up, down space, \
            player 2 down space";
        assert_eq!(recorded(player).join(", "), events);
        gives(player, "press r", "1+2-");
        gives(player, "up up, up w, down k", "1-2+");
        assert!(!player.session().now().sim.input_of(2).held().iter().any(|key| key.to_string() == "up"));
    });
}

#[test]
fn seats_outlast_focus_a_restart_and_a_pause() {
    sofa(RunOptions::default(), |player, _| {
        gives(player, "down up, down pad2_a", "1-2+3+");
        gives(player, "press f5", "1-2+3+");
        player.send(ScreenEvent::Focus(false));
        gives(player, "", "1-2-3-");
        player.input("press f6");
        player.send(ScreenEvent::PadDisconnected(2));
        gives(player, "down up", "1-2-3-");
        gives(player, "press f6", "1-2+");
        gives(player, "press f6, down pad5_a", "1-2+");
        gives(player, "press f6", "1-2+3+");
    });
}

#[test]
fn taking_over_from_the_past_seats_those_who_are_here_now() {
    sofa(RunOptions::default(), |player, _| {
        gives(player, "down pad2_a", "1-2+");
        gives(player, "down up", "1-2+3+");
        player.send(ScreenEvent::PadDisconnected(2));
        gives(player, "", "1-3+");
        while player.world() != json!({ "going": "1-2+" }) {
            player.input("press f7");
            player.frames(1);
        }
        gives(player, "press f6, down w", "1+3+");
    });
}

#[test]
fn a_reload_unseats_only_those_who_have_no_place() {
    sofa(RunOptions::default(), |player, folder| {
        gives(player, "down pad2_a, down pad3_a", "1-2+3+");
        let reload = |player: &mut Player<'_>, source: &str| {
            let reloads = player.session().reloads().count();
            folder.write("main.lua", source);
            player.until("the reload", |player| player.session().reloads().count() > reloads);
        };
        reload(player, &GAME.replace("players = 3", "players = 2"));
        gives(player, "", "1-2+");
        reload(player, &GAME.replace("players = 3,", "").replace("keyboards = ", "} maps = { "));
        gives(player, "", "1-");
        gives(player, "down pad2_a", "1+");
        reload(player, GAME);
        gives(player, "", "1-");
        gives(player, "down pad3_a", "1-2+");
    });
}

#[test]
fn a_player_from_an_input_file_stays_through_a_pause() {
    let file = Sandbox::new();
    file.write("in.txt", "1 join 3\n1 player 3 keyboard 2\n2 player 3 down go\n");
    sofa(RunOptions { input: Some(file.path("in.txt")), ..RunOptions::default() }, |player, _| {
        gives(player, "", "1-3+");
        gives(player, "press f6, down w", "1-3+");
        gives(player, "press f6", "1+3+");
    });
}
