//! The on-screen pad, in a window of a phone's size.

use gamehost_engine::game::GameCode;
use gamehost_host::run::RunOptions;
use gamehost_host::screen::ScreenEvent;
use gamehost_host::touch_pad::{Control, Needs};

use crate::player::{Player, load_options, play};
use crate::support::Sandbox;

const UPRIGHT: (u32, u32) = (390, 800);
/// There, the middle of the cross, and of the first two round buttons.
const CROSS: (i32, i32) = (90, 684);
const FIRST: &str = "336 680";
const SECOND: &str = "256 720";

const GAME: &str =
    "config = { pause_menu = true, actions = { left = 'left', right = 'right', up = 'up', down = 'down',
        jump = 'space', fire = 'x' } }
    function init() return { log = '' } end function draw() end
    function tick(w)
        for _, name in { 'left', 'right', 'up', 'down', 'jump', 'fire', 'mouse_left' } do
            if input.pressed(name) then w = { log = w.log .. '+' .. name } end
            if input.released(name) then w = { log = w.log .. '-' .. name } end
        end
        return w
    end";

fn on_a_phone(source: &str, size: (u32, u32), test: impl FnOnce(&mut Player<'_>)) {
    play(Sandbox::new().write("main.lua", source), "main.lua", RunOptions::default(), |player| {
        player.machine.borrow_mut().size = size;
        player.frames(2);
        assert!(!player.machine.borrow().has_overlay, "it waits for a finger");
        player.send(ScreenEvent::Finger);
        player.frames(2);
        test(player);
    });
}

/// What the game logs for these events.
fn heard(player: &mut Player<'_>, events: &str) -> String {
    let before = player.world()["log"].as_str().unwrap().len();
    player.input(events);
    player.frames(3);
    player.world()["log"].as_str().unwrap()[before..].to_owned()
}

fn thumb(x: i32, y: i32) -> String {
    format!("touch 1 {} {}", CROSS.0 + x, CROSS.1 + y)
}

#[test]
fn several_fingers_press_slide_and_release() {
    on_a_phone(GAME, UPRIGHT, |player| {
        assert_eq!(heard(player, &format!("{}, touch 2 {FIRST}", thumb(50, 0))), "+right+jump");
        assert_eq!(heard(player, &thumb(50, -15)), "", "a little off is still straight");
        assert_eq!(heard(player, &thumb(200, -200)), "+up", "and the thumb keeps the cross");
        assert_eq!(heard(player, &format!("touch 2 {SECOND}")), "-jump+fire");
        assert_eq!(heard(player, &format!("touch 3 {SECOND}, lift 2")), "", "another finger holds it");
        assert_eq!(heard(player, "lift 1, lift 3"), "-right-up-fire");
        assert_eq!(heard(player, &format!("touch 4 {FIRST}, lift 4")), "+jump-jump", "the quickest tap");
        assert_eq!(
            heard(player, &format!("touch 5 195 200, touch 5 {FIRST}, lift 5")),
            "+mouse_left-mouse_left"
        );
    });
}

#[test]
fn nothing_stays_held_after_a_pause_or_a_lost_focus() {
    on_a_phone(GAME, UPRIGHT, |player| {
        heard(player, &format!("touch 2 {FIRST}"));
        player.send(ScreenEvent::Focus(false));
        assert_eq!(heard(player, &format!("touch 2 {SECOND}, lift 2")), "-jump");
        heard(player, &thumb(-50, 0));
        let paused_at = (heard(player, "touch 3 362 28, lift 3, touch 1 195 400, lift 1"), player.tick()).1;
        player.frames(5);
        assert_eq!(player.tick(), paused_at, "a finger that was down chooses nothing in the menu");
        assert_eq!(heard(player, "press escape"), "-left");
    });
}

#[test]
fn it_sits_below_or_beside_the_picture_where_there_is_room() {
    let wide = GAME.replace("config = {", "config = { width = 640, height = 360,");
    for (source, size, place) in
        [(GAME, UPRIGHT, (0, 155, 390)), (GAME, (844, 390), (172, 7, 500)), (&wide, (844, 390), (75, 0, 693))]
    {
        on_a_phone(source, size, |player| {
            let view = player.machine.borrow().view.unwrap();
            assert_eq!((view.left, view.top, view.width), place);
        });
    }
}

#[test]
fn a_game_that_reads_the_pointer_has_it_only_on_request() {
    let game = GAME
        .replace("function tick(w)", "function tick(w) local _ = input.mouse()")
        .replace("pause_menu = true,", "");
    let tap = format!("touch 1 {FIRST}, lift 1");
    on_a_phone(&game, UPRIGHT, |player| {
        assert_eq!(heard(player, &tap), "+mouse_left-mouse_left");
        assert_eq!(heard(player, "touch 2 362 28, lift 2"), "");
        assert_eq!(heard(player, &tap), "+jump-jump");
    });
    for (setting, result) in [("true", "+jump-jump"), ("false", "+mouse_left-mouse_left")] {
        let game = if setting == "true" { &game } else { GAME };
        on_a_phone(
            &game.replace("config = {", &format!("config = {{ touch = {setting},")),
            UPRIGHT,
            |player| {
                assert_eq!(heard(player, &tap), result);
            },
        );
    }
}

#[test]
fn a_games_own_controls_are_in_the_pictures_coordinates_and_follow_a_rebinding() {
    let touch = "touch = { { action = 'fire', x = 600, y = 40, r = 30 }, { stick = 'right', x = 100, y = 100, r = 50 } },";
    let game = GAME
        .replace("config = {", &format!("config = {{ {touch}"))
        .replace("function tick(w)", "function tick(w) input.bind('fire', 'q') if input.axis('pad_right_y') == 1 then return { log = 'aimed' } end");
    on_a_phone(&game, (640, 800), |player| {
        assert_eq!(heard(player, "touch 1 600 200"), "+fire");
        heard(player, "touch 2 100 300");
        assert_eq!(player.world()["log"], "aimed");
    });
}

#[test]
fn it_makes_way_for_a_menu_and_a_field_brings_the_keyboard_only_when_tapped() {
    let game = "config = { actions = { jump = 'space' } }
        local MENU = { id = 'm', items = { { field = 'Name' } } }
        function init() return {} end function draw() ui.draw(MENU) end function tick(w) ui.update(MENU) return w end";
    on_a_phone(game, UPRIGHT, |player| {
        let (view, has_overlay) =
            (player.machine.borrow().view.unwrap(), player.machine.borrow().has_overlay);
        assert!(!has_overlay && !player.machine.borrow().reads_text);
        player.input(&format!("touch 1 195 {}", view.top + view.height / 2));
        player.frames(2);
        assert!(player.machine.borrow().reads_text);
    });
}

/// The controls, as in `cross(left right) | Jump=space | Start=enter`.
fn controls_of(main: &str, source: &str) -> String {
    let folder = Sandbox::new();
    let options = load_options(folder.write(main, source), main);
    let (game, _) = GameCode::load(&options, options.assets()).unwrap_or_else(|fault| panic!("{fault}"));
    let (source, actions) = (&game.sources().join("\n"), &game.config.actions);
    let controls =
        Needs { source, actions, asked: &[], has_pause_menu: game.config.pause_menu.is_some() }.controls();
    let describe = |control: &Control| match control {
        Control::Key { button, label } => format!("{label}={button}"),
        Control::Cross(ways) => {
            format!("cross({})", ways.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join(" "))
        }
        Control::Stick([across, _]) => format!("stick({across})"),
    };
    [controls.movers, controls.round, controls.small]
        .map(|all| all.iter().map(describe).collect::<Vec<_>>().join(" "))
        .join(" | ")
}

#[test]
fn the_controls_follow_from_actions_and_from_the_keys_that_the_code_names() {
    let cases = [
        (
            "config = { actions = { left = { 'left', 'a' }, right = { 'right', 'd' }, jump = { 'space', 'up' },
                confirm = { 'space' }, dash = { 'left_shift' }, pause = { 'escape' } } }",
            "cross(left right) | Jump=space Dash=left_shift | Pause=escape",
        ),
        ("config = { pause_menu = true, actions = { fire = { 'mouse_left', 'f' }, back = 'escape' } }", " | Fire=f | "),
        ("function go() return input.down('left') or input.down('a'), input.pressed('r') end", "cross(left) | A=a | R=r"),
        (
            "function go()\nreturn input.down('w'), input.down('s'),\ninput.down('up'), input.down('down') end",
            "cross(w s) cross(up down) |  | ",
        ),
        (
            "function go()\nreturn input.down('w') or input.down('up'),\ninput.down('s') or input.down('down') end",
            "cross(up down) |  | ",
        ),
        (
            "local WAYS = { left = 1, right = 2 }\nlocal AT = { 'x', 'y' }\n-- key 'q'\n
            function on_key(w, key) if key == 'z' then return WAYS[key], AT end end",
            "cross(left right) | Z=z | ",
        ),
        ("function on_key(w) return w end", " | Space=space | "),
        ("function go() return input.axis('pad_left_x'), input.pressed('pad_a') end", "stick(left_x) | A=pad1_a | "),
        ("function go() gfx.text('a', 0, 0, 9, 0, { align = 'right' }) end", " |  | "),
    ];
    for (source, expected) in cases {
        let game = format!(
            "{source}\nfunction init() return 0 end function tick(w) return w end function draw() end"
        );
        assert_eq!(controls_of("main.lua", &game), expected, "{source}");
    }
    let rhai = "fn init() { 0 } fn tick(w) { w } fn draw() {}
        fn on_key(w, k) { switch k {\n\"left\" => 1,\n\"right\" => 2,\n\"c\" => 3,\n_ => w } }";
    assert_eq!(controls_of("main.rhai", rhai), "cross(left right) | C=c | ");
}
