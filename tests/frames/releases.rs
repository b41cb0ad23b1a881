//! What players set in each release's pause menu, which only a window reads. `tests/cli/releases.rs` has the rest.

use gamehost_host::run::RunOptions;
use serde_json::{Value as Json, json};

use crate::player::play;
use crate::support::{LANGUAGES, Sandbox, project, releases};

#[test]
fn a_players_settings_are_still_in_force() {
    let mut releases = releases();
    releases.retain(|release| project(release).join("expected/settings.json").exists());
    assert!(!releases.is_empty());
    for release in releases {
        for language in LANGUAGES {
            let folder = Sandbox::new();
            folder.copy(&release, ".").copy(&format!("{release}/saves/{language}"), "saves");
            let expected: Json = serde_json::from_str(&folder.read("expected/settings.json")).unwrap();
            play(&folder, &format!("game.{language}"), RunOptions::default(), |player| {
                player.frames(2);
                player.input(expected["pressed"].as_str().unwrap());
                player.frames(2);
                let replay = player.session().replay(player.tick()).unwrap();
                let volumes = player.run().player_volumes();
                let found = json!({
                    "music": volumes.music,
                    "effects": volumes.effects,
                    "fullscreen": player.machine.borrow().is_fullscreen,
                    "pressed": expected["pressed"],
                    "heard": replay.events.iter().map(|(_, event)| event.to_string()).collect::<Vec<_>>(),
                });
                assert_eq!(found, expected, "{release}, {language}");
            });
        }
    }
}
