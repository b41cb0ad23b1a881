//! Rooms of real processes, on loopback.

use std::fs::File;
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

use crate::client::Client;
use crate::support::{LANGUAGES, Outcome, Running, Sandbox, project, wait_for};

const HOST: &str = "--host --bind 127.0.0.1 --port 0 --headless";

/// A process whose output goes to the files `NAME.out` and `NAME.err`.
struct Machine<'a> {
    sandbox: &'a Sandbox,
    name: &'static str,
    process: Running,
}

fn logged(sandbox: &Sandbox, name: &str, mut command: Command) -> Command {
    command.stderr(File::create(sandbox.path(&format!("{name}.err"))).unwrap());
    command
}

/// The rest of the line that starts with `label`, once a machine has said it.
fn said(sandbox: &Sandbox, name: &str, label: &str) -> String {
    wait_for(label, || {
        let text = sandbox.read(&format!("{name}.err"));
        text.split_inclusive('\n')
            .find_map(|line| Some(line.strip_prefix(label)?.strip_suffix('\n')?.to_owned()))
    })
}

impl<'a> Machine<'a> {
    fn start(sandbox: &'a Sandbox, name: &'static str, args: &str) -> Self {
        Self::of(sandbox, name, sandbox.command(args))
    }

    fn of(sandbox: &'a Sandbox, name: &'static str, command: Command) -> Self {
        let out = File::create(sandbox.path(&format!("{name}.out"))).unwrap();
        Self { sandbox, name, process: Running::start(logged(sandbox, name, command).stdout(out)) }
    }

    fn link(&self) -> String {
        said(self.sandbox, self.name, "Join: ")
    }

    fn end(mut self) -> Outcome {
        let status = self.process.end().code();
        let [stdout, stderr] = ["out", "err"].map(|kind| self.sandbox.read(&format!("{}.{kind}", self.name)));
        Outcome { status, stdout, stderr }
    }
}

fn party(language: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("tests/online/party.{language}"), &format!("game/main.{language}"));
    sandbox
}

fn driven(sandbox: &Sandbox, name: &str, args: &str) -> Client {
    Client::start(&mut logged(sandbox, name, sandbox.command(args)))
}

fn world_when(client: &mut Client, what: &str, is_so: impl Fn(&Json) -> bool) -> Json {
    wait_for(what, || Some(client.call("state", json!({}))["world"].clone()).filter(&is_so))
}

#[test]
fn a_host_and_its_guests_end_on_the_world_that_their_recordings_give() {
    for language in LANGUAGES {
        let sandbox = party(language);
        sandbox
            .write("host.txt", "5 down right\n20 up right\n30 press fire")
            .write("guest.txt", "10 down left\n40 press fire");
        let end = "--ticks 60 --print-world";
        let host = Machine::start(
            &sandbox,
            "host",
            &format!("run game {HOST} --players 2 {end} --input host.txt --record host.replay"),
        );
        let join = format!("join {} --headless {end}", host.link());
        let guest = format!("{join} --input guest.txt --record guest.replay --name Ada --lag 80 --jitter 20");
        let world = Machine::start(&sandbox, "guest", &guest).end().exits(0).says("shot 1\nshot 2\n").world();
        assert_eq!(host.end().exits(0).world(), world);
        let places = ["1", "2"].map(|player| world["players"][player]["x"].as_f64());
        assert_eq!((places, &world["joined"]), ([Some(15.0), Some(-51.0)], &json!("+1+2")));
        for replay in ["host.replay", "guest.replay --game game"] {
            assert_eq!(
                sandbox.run(&format!("replay {replay} --headless --print-world")).exits(0).world(),
                world
            );
        }
        assert!(sandbox.read("host.replay").contains("join 2 Ada"));
    }
}

#[test]
fn every_game_plays_online_unchanged() {
    let games = project("scripts").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let is_game = |name: &str| !name.contains("_test.") && !name.ends_with("snapshots");
    let games: Vec<_> = games.map(|path| path.display().to_string()).filter(|name| is_game(name)).collect();
    assert!(games.len() >= 20);
    let play = |game: &String| {
        let sandbox = Sandbox::new();
        sandbox.write("host.txt", "5 press enter\n20 press space\n30 down right\n70 up right");
        sandbox.write(
            "guest.txt",
            "12 press enter\n40 mouse 200 150\n45 press space\n50 down up\n55 press pad_a\n80 down left",
        );
        let end = "--ticks 90 --print-world --timeout-ms 0";
        let mut command =
            sandbox.command(&format!("run {HOST} --players 2 {end} --input host.txt --record room.replay"));
        command.arg(game);
        let host = Machine::of(&sandbox, "host", command);
        let guest = Machine::start(
            &sandbox,
            "guest",
            &format!("join {} --headless {end} --input guest.txt --lag 60", host.link()),
        );
        let (guest, host) = (guest.end().exits(0), host.end().exits(0));
        assert!(!host.stderr.contains("parted"), "{game}: {}", host.stderr);
        assert_eq!(guest.world(), host.world(), "{game}");
        assert_eq!(
            sandbox.run("replay room.replay --headless --print-world").exits(0).world(),
            host.world(),
            "{game}"
        );
    };
    for some in games.chunks(4) {
        std::thread::scope(|scope| some.iter().for_each(|game| _ = scope.spawn(|| play(game))));
    }
}

#[test]
fn a_reload_a_late_join_and_a_rewind_reach_a_guest_who_can_do_none_of_them() {
    let sandbox = party("lua");
    let mut host = driven(&sandbox, "host", &format!("run game {HOST} --record host.replay"));
    host.call("step", json!({ "ticks": 20 }));
    let mut guest =
        driven(&sandbox, "guest", &format!("join {} --headless", said(&sandbox, "host", "Join: ")));
    guest.call("input", json!({ "event": "down right" }));
    host.call("resume", json!({}));
    world_when(&mut host, "the guest to move", |world| world["players"]["2"]["x"].as_f64() > Some(3.0));
    assert!(sandbox.read("host.replay").contains(r#""init""#), "a join starts no new recording");

    sandbox.edit("game/main.lua", "SPEED = 1", "SPEED = 1000");
    host.call("reload", json!({}));
    world_when(&mut guest, "the new code", |world| world["players"]["2"]["x"].as_f64() > Some(2000.0));
    let past = host.call("seek", json!({ "tick": 10 }))["world"].clone();
    world_when(&mut guest, "the rewind", |world| *world == past);

    let refused = [
        ("pause", json!({})),
        ("reload", json!({})),
        ("seek", json!({ "tick": 1 })),
        ("set", json!({ "path": ["shots"], "value": 9 })),
        ("input", json!({ "event": "restart" })),
    ];
    for (method, params) in refused {
        assert!(
            guest.refused(method, params)["message"].as_str().unwrap().contains("only the host can"),
            "{method}"
        );
    }
    host.call("set", json!({ "path": ["shots"], "value": 9 }));
    host.call("resume", json!({}));
    let world =
        world_when(&mut guest, "the host's change", |world| world["shots"] == 9 && world["joined"] == "+1+2");
    assert!(world["players"]["2"]["x"].as_f64() >= Some(1000.0), "the newest code plays on: {world}");
}

#[test]
fn the_others_play_on_in_a_room_whose_host_has_ended() {
    let sandbox = party("lua");
    let host = Machine::start(&sandbox, "host", &format!("run game {HOST} --players 2 --ticks 10"));
    let guest = Machine::start(
        &sandbox,
        "guest",
        &format!("join {} --headless --ticks 120 --print-world", host.link()),
    );
    let world = guest.end().exits(0).says("The host has left").world();
    assert_eq!(world["joined"], "+1+2-1");
    host.end().exits(0);
}

#[test]
fn a_guests_saves_stay_apart_from_the_hosts_and_from_an_installed_games() {
    let sandbox = party("lua");
    sandbox.edit("game/main.lua", "players = 4", "id = 'party', players = 4");
    sandbox.write("fire.txt", "5 press fire\n9 press fire");
    sandbox.run("run game --headless --ticks 7 --input fire.txt --save-dir host").exits(0);
    for best in [2, 4] {
        let host = Machine::start(
            &sandbox,
            "host",
            &format!("run game {HOST} --players 2 --ticks 20 --save-dir host"),
        );
        let guest = format!("join {} --headless --ticks 20 --input fire.txt --save-dir guest", host.link());
        Machine::start(&sandbox, "guest", &guest).end().exits(0);
        host.end().exits(0);
        let value = |file: &str| serde_json::from_str::<Json>(&sandbox.read(file)).unwrap()["value"].clone();
        assert_eq!((value("guest/best.save.json"), value("host/best.save.json")), (json!(best), json!(1)));
        assert!(!sandbox.path("guest/shots.save.json").exists());
    }
}

#[test]
fn a_host_shares_only_what_pack_would_ship() {
    let sandbox = Sandbox::with(&[
        ("game/main.lua", "function init() return {} end function tick(w) return w end function draw() end"),
        ("game/level.lua", "return 1"),
        ("game/secrets.env", "hunter2"),
    ]);
    let mut host = driven(&sandbox, "host", &format!("run game {HOST}"));
    let mut guest =
        driven(&sandbox, "guest", &format!("join {} --headless", said(&sandbox, "host", "Join: ")));
    let read = |name: &str| json!({ "code": format!("assets.text('{name}')") });
    assert_eq!(host.call("eval", read("secrets.env")), "hunter2");
    assert_eq!(guest.call("eval", read("level.lua")), "return 1");
    host.call("reload", json!({}));
    host.call("step", json!({}));
    wait_for("the reload", || (guest.call("state", json!({}))["tick"] == 1).then_some(()));
    assert!(guest.refused("eval", read("secrets.env"))["message"].as_str().unwrap().contains("no such file"));
}

#[test]
fn a_guests_text_cannot_command_the_hosts_terminal() {
    let sandbox = Sandbox::with(&[
        ("main.lua", "config = { players = 2 } function init() return {} end function tick(w) return w end function draw() end
          function on_text(w, text, player) print(players.name(player), text) return w end"),
        ("typed.txt", r#"5 text "\u001b]0;x\u0007\u009b2J""#),
    ]);
    let host = Machine::start(&sandbox, "host", &format!("run . {HOST} --players 2 --ticks 10"));
    let mut join =
        sandbox.command(&format!("join {} --headless --ticks 10 --input typed.txt --name", host.link()));
    join.arg("\u{1b}[31mAda\r\n");
    Machine::of(&sandbox, "guest", join).end().exits(0);
    let printed = host.end().exits(0).says(r"\u001b]0;x\u0007\u009b2J").says("Ada").stdout;
    assert!(!printed.trim_end().contains(|c: char| c.is_control() && c != '\t'), "{printed:?}");
}

#[test]
fn machines_that_part_say_where_and_write_their_replays() {
    let sandbox = Sandbox::with(&[(
        "main.lua",
        "local frames = 0
         function init() return { n = 0, seen = 0 } end function draw() frames += 1 end
         function tick(w) frames += 1 return { n = w.n + 1, seen = w.n == 44 and frames or w.seen, x = input.mouse().x } end",
    )]);
    sandbox.write("moves.txt", (1..40).map(|tick| format!("{tick} mouse {tick} 0\n")).collect::<String>());
    let end = "--ticks 200 --print-world";
    let host = Machine::start(&sandbox, "host", &format!("run . {HOST} --players 2 {end} --input moves.txt"));
    let guest =
        Machine::start(&sandbox, "guest", &format!("join {} --headless {end} --lag 200", host.link()));
    let [guest, host] =
        [guest, host].map(|it| it.end().exits(0).says("parted at tick 45: world.seen is").says("`frames`"));
    assert_eq!(guest.world(), host.world());
    for outcome in [guest, host] {
        let file =
            outcome.stderr.lines().find_map(|line| line.split_once("This one's replay is ")).unwrap().1;
        assert!(sandbox.read(file).starts_with(r#"{"format":"gamehost-replay""#));
    }
}

#[test]
fn a_game_hosts_and_joins_from_its_own_menu() {
    let game = "config = { players = 2 } function init() return { keys = '' } end function tick(w) return w end
        function on_message(w, link) app.join(link) return w end
        function on_key(w, key) if key == 'h' then app.host() elseif key == 'l' then app.leave() end return with(w, { keys = w.keys .. key }) end
        function draw() local room = app.room() print(room and room.status or 'offline', #players.list(), room and room.error) end";
    let sandbox = Sandbox::with(&[("main.lua", game)]);
    let run = "run . --headless --bind 127.0.0.1 --port 0";
    let [mut host, mut guest] = ["host", "guest"].map(|name| driven(&sandbox, name, run));
    let give = |client: &mut Client, event: &str| {
        client.call("input", json!({ "event": event }));
        client.call("step", json!({}));
        client.call("resume", json!({}));
    };
    give(&mut host, "press h");
    let link = said(&sandbox, "host", "Join: ");
    give(&mut guest, &format!("message \"{}000000000000\"", &link[..link.len() - 12]));
    said(&sandbox, "guest", "failed\t1\tthere is no room with that code");
    wait_for("the guest to be let in", || {
        guest.call("input", json!({ "event": format!("message \"{link}\"") }));
        sandbox.read("guest.err").contains("playing\t2").then_some(())
    });
    assert_eq!(guest.call("state", json!({}))["world"]["keys"], "h");
    guest.call("input", json!({ "event": "press l" }));
    world_when(&mut guest, "its own game", |world| world["keys"] == "");
    world_when(&mut host, "the key", |world| world["keys"] == "hl");
}

/// Linux gives loopback all of 127.0.0.0/8, so a second address of it shows what else is listened on.
#[cfg(target_os = "linux")]
#[test]
fn a_headless_game_that_hosts_by_itself_listens_only_on_loopback() {
    let sandbox = Sandbox::with(&[
        (
            "main.lua",
            "function init() return 0 end function tick(n) app.host() return n end function draw() end",
        ),
        ("main.rhai", "fn init() { 0 } fn tick(n) { app::host(); n } fn draw() {}"),
    ]);
    for language in LANGUAGES {
        let run = format!("run main.{language} --headless --port 0 --auto-quit-ms 600000");
        let host = Machine::start(&sandbox, language, &run);
        let link = host.link();
        let (port, _) = link.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
        let answers = |ip| std::net::TcpStream::connect(format!("{ip}:{port}")).is_ok();
        assert_eq!(["127.0.0.1", "127.0.0.2"].map(answers), [true, false]);
    }
}

#[test]
fn a_packed_game_hosts_and_joins_only_its_own_kind() {
    let sandbox = party("lua");
    sandbox.edit("game/main.lua", "players = 4", "id = 'party', players = 4");
    sandbox.run("pack game -o packed").exits(0);
    let packed =
        |name, args: &str| Machine::of(&sandbox, name, sandbox.program(sandbox.path("packed"), args));
    let host = packed("host", &format!("{HOST} --players 2 --ticks 20 --print-world"));
    sandbox.edit("game/main.lua", "SPEED = 1", "SPEED = 2");
    sandbox
        .run(&format!("run game --headless --ticks 20 --join {}", host.link()))
        .exits(1)
        .says("other files");
    let guest = packed("guest", &format!("--headless --ticks 20 --print-world --join {}", host.link()));
    assert_eq!(guest.end().exits(0).world(), host.end().exits(0).world());
}

#[test]
fn a_room_that_cannot_be_had_says_why() {
    let sandbox = party("lua");
    // A port that was free a moment ago, and that nothing listens on.
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let host = Machine::start(&sandbox, "host", &format!("run game {HOST}"));
    let link = host.link();
    for (args, status, words) in [
        (format!("join http://{closed}/000000000000"), 1, "cannot reach the relay"),
        (format!("run game --host --relay http://{closed}"), 1, "cannot reach the relay"),
        (format!("join {}000000000000", &link[..link.len() - 12]), 1, "there is no room with that code"),
        (format!("join {}", &link[..link.len() - 1]), 2, "is not a room's link or code"),
        ("join 000000000000".to_owned(), 2, "which relay"),
        ("run game --host --bind 127.0.0.1 --port 0 --players 5".to_owned(), 2, "`config.players` is 4"),
    ] {
        let mut command = sandbox.command(&format!("{args} --headless --ticks 9999"));
        Outcome::of(command.stdin(Stdio::null())).exits(status).says(words);
    }
}
