//! A real window under Xvfb, with real keys from xdotool.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

use crate::support::{LANGUAGES, Outcome, Running, Sandbox, wait_for};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;

/// An X server of its own, exactly the size of a game's window, with its pixels in a file.
struct Desktop {
    sandbox: Sandbox,
    display: String,
    server: Running,
    game: Option<Running>,
}

impl Desktop {
    fn new() -> Self {
        let sandbox = Sandbox::new();
        let mut command =
            sandbox.program("Xvfb", "-displayfd 1 -screen 0 640x480x24 -fbdir . -nolisten tcp -noreset");
        let mut server = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { sandbox, display: format!(":{number}"), server, game: None }
    }

    fn on_display(&self, mut command: Command) -> Outcome {
        Outcome::of(command.env("DISPLAY", &self.display)).exits(0)
    }

    fn xdotool(&self, args: &str) {
        self.on_display(self.sandbox.program("xdotool", args));
    }

    fn play(&mut self, args: &str) {
        let mut command = self.sandbox.command(args);
        let [out, err] = ["out", "err"].map(|name| File::create(self.sandbox.path(name)).unwrap());
        self.game = Some(Running::start(
            command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").stdout(out).stderr(err),
        ));
        wait_for("the first frame", || (self.count([245; 3]) > 1000).then_some(()));
        // With no window manager, nothing else gives it the keyboard.
        self.xdotool("search --onlyvisible --name . windowfocus --sync");
    }

    /// Pixels of this colour on the screen.
    fn count(&self, [r, g, b]: [u8; 3]) -> usize {
        let file = std::fs::read(self.sandbox.path("Xvfb_screen0")).unwrap();
        file[file.len() - WIDTH * HEIGHT * 4..].chunks(4).filter(|pixel| pixel[..3] == [b, g, r]).count()
    }

    fn hear(&self, text: &str) {
        wait_for(text, || self.sandbox.read("err").contains(text).then_some(()));
    }

    /// Ends a game that was given `--print-world`.
    fn quit(&mut self) -> Json {
        let mut game = self.game.take().unwrap();
        game.signal("TERM");
        assert!(game.wait().unwrap().success(), "{}", self.sandbox.read("err"));
        serde_json::from_str(&self.sandbox.read("out")).unwrap()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.game = None;
        // Killed outright, Xvfb would leave its socket behind.
        self.server.signal("TERM");
        let _ = self.server.wait();
    }
}

const TYPIST: [(&str, &str); 2] = [
    (
        "main.lua",
        "function init() return { keys = '', text = '', held = 0, luck = 0 } end function draw() end
         function on_key(w, key) print('key ' .. key) return with(w, { keys = w.keys .. key .. ' ', luck = rand.float() }) end
         function on_text(w, text) print('text ' .. w.text .. text) return with(w, { text = w.text .. text }) end
         function tick(w) return with(w, { held = w.held + (input.down('any') and 1 or 0), mouse = input.mouse() }) end",
    ),
    (
        "main.rhai",
        r#"fn init() { #{ keys: "", text: "", held: 0, luck: 0 } } fn draw() {}
         fn on_key(w, key) { print("key " + key); w + #{ keys: w.keys + key + " ", luck: rand::float() } }
         fn on_text(w, text) { w.text += text; print("text " + w.text); w }
         fn tick(w) { w + #{ held: w.held + if input::down("any") { 1 } else { 0 }, mouse: input::mouse() } }"#,
    ),
];

#[test]
fn a_real_key_reaches_on_key_once_and_the_recording_replays_headless() {
    for (main, source) in TYPIST {
        let mut desktop = Desktop::new();
        desktop.sandbox.write(main, source);
        desktop.play(&format!("run {main} --print-world --record a.replay"));
        desktop.xdotool("mousemove 100 50 key Escape key F3 keydown a");
        desktop.hear("text aaa");
        desktop.xdotool("keyup a key Left");
        desktop.hear("key left");
        let world = desktop.quit();
        assert_eq!(
            (&world["keys"], &world["mouse"]),
            (&json!("escape a left "), &json!({ "x": 100, "y": 50 }))
        );
        assert_eq!(desktop.sandbox.run("replay a.replay --headless --print-world").exits(0).world(), world);
    }
}

#[test]
fn keys_go_by_position_and_text_by_layout() {
    for (layout, letters) in [("fr", "zq"), ("ru", "цф")] {
        let mut desktop = Desktop::new();
        // Xvfb takes its layout from the first keyboard used, so that has to come before the change.
        desktop.xdotool("key shift");
        desktop.on_display(desktop.sandbox.program("setxkbmap", layout));
        desktop.sandbox.write(TYPIST[0].0, TYPIST[0].1);
        desktop.play("run main.lua --print-world");
        // X's codes for the keys that a US keyboard calls W and A.
        desktop.xdotool("key 25 key 38");
        desktop.hear(&format!("text {letters}"));
        assert_eq!(desktop.quit()["keys"], "w a ");
    }
}

/// `tools/test-input-method` plays the same game with an input method.
#[test]
fn a_game_that_steers_by_letters_gets_each_key_and_then_its_text() {
    let mut desktop = Desktop::new();
    desktop.xdotool("key shift");
    desktop.on_display(desktop.sandbox.program("setxkbmap", "de"));
    desktop.sandbox.copy("tests/cli/steerer.lua", "main.lua");
    desktop.play("run main.lua --print-world");
    desktop.hear("steering");
    // With no delay, several come in one frame. Then come Shift and 7, AltGr and Q, and a dead accent and E.
    // No key comes twice, since SDL takes that for a repeat if it is within 2 ms.
    desktop.xdotool("key --delay 0 w Left d 50+16 108+24 21 e s");
    desktop.hear("é<s>s");
    assert_eq!(desktop.quit()["log"], "<w>w<d>d<7>/<q>@<e>é<s>s");
}

#[test]
fn an_edit_changes_the_running_balls_colour_and_it_goes_on() {
    for (language, renderer) in LANGUAGES.into_iter().zip(["software", "gpu"]) {
        let (mut desktop, ball) = (Desktop::new(), format!("ball.{language}"));
        desktop.sandbox.copy(&format!("scripts/bouncing_ball.{language}"), &ball);
        desktop.play(&format!("run {ball} --print-world --record a.replay --renderer {renderer}"));
        wait_for("a maroon ball", || (desktop.count([190, 33, 55]) > 1000).then_some(()));
        wait_for("it to move", || {
            (desktop.sandbox.path("a.replay").exists()
                && desktop.sandbox.read("a.replay").matches("check").count() > 1)
                .then_some(())
        });
        desktop.sandbox.write(&ball, desktop.sandbox.read(&ball).replace("maroon", "blue"));
        wait_for("a blue ball", || {
            (desktop.count([0, 121, 241]) > 1000 && desktop.count([190, 33, 55]) == 0).then_some(())
        });
        let world = desktop.quit();

        let recording = desktop.sandbox.read("a.replay");
        assert!(recording.contains("\"state\""), "the recording starts at the reload");
        let ticks = &serde_json::from_str::<Json>(recording.lines().last().unwrap()).unwrap()["end"]["tick"];
        assert_eq!(
            desktop.sandbox.run(&format!("run {ball} --headless --ticks {ticks} --print-world")).world(),
            world
        );
    }
}

#[test]
fn f12_and_f9_save_files_with_no_overlay_in_them() {
    let mut desktop = Desktop::new();
    desktop.sandbox.write("game.lua", TYPIST[0].1);
    desktop.play("run game.lua --print-world");
    desktop.xdotool("key b");
    desktop.hear("key b");
    desktop.xdotool("key F6 key F1 key F2 key F3 key F12 key F9");
    desktop.hear("Saved game-1.gif and game-1.replay");
    wait_for("the panels", || (desktop.count([245; 3]) < WIDTH * HEIGHT / 2).then_some(()));
    assert!(
        image::open(desktop.sandbox.path("game-1.png"))
            .unwrap()
            .into_rgb8()
            .pixels()
            .all(|pixel| pixel.0 == [245; 3])
    );
    assert_eq!(
        desktop.sandbox.run("replay game-1.replay --headless --print-world").exits(0).world(),
        desktop.quit()
    );
}

#[test]
fn an_undo_list_reloads_and_f9_saves_it() {
    let mut desktop = Desktop::new();
    desktop.sandbox.write("game.lua", crate::the_rule::UNDO_LIST);
    desktop.play("run game.lua");
    desktop.xdotool(&format!("key {}", "a ".repeat(40)));
    wait_for("the moves", || desktop.sandbox.read("out").contains("move 40").then_some(()));
    desktop.sandbox.edit("game.lua", "draw()", "draw() gfx.rect(0, 0, 99, 99, 0x0000ff)");
    wait_for("the reload", || (desktop.count([0, 0, 255]) > 1000).then_some(()));
    desktop.xdotool("key a key F2");
    wait_for("a move", || desktop.sandbox.read("out").contains("move 41").then_some(()));
    desktop.xdotool("key F9");
    desktop.hear("Saved game-1.gif and game-1.replay");
    desktop.sandbox.run("replay game-1.replay --headless").exits(0).says("move 41");
}
