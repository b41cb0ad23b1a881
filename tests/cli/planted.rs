//! Bugs of different kinds, planted in the larger games. One question must lead to the line of each.

use serde_json::Value as Json;

use crate::support::Sandbox;

const START_AND_WALK: &str = "16 press enter\n20 down right\n";

struct Bug {
    file: &'static str,
    sound: &'static str,
    /// One of its lines ends with `BUG`.
    broken: &'static str,
    input: &'static str,
    /// A command, in which the game is `game`.
    question: &'static str,
    /// Where in the answer the line is, as a JSON pointer.
    answer: &'static str,
}

const BUG: Bug = Bug { file: "", sound: "", broken: "", input: START_AND_WALK, question: "", answer: "" };
const FIRE: &str = "10 press space\n";

fn trace(game: &str, bug: &Bug) {
    let (folder, file) = (Sandbox::new(), format!("game/{}", bug.file));
    folder.copy(&format!("scripts/{game}"), "game").write("input.txt", bug.input);
    folder.edit(&file, bug.sound, bug.broken);
    let line = folder.read(&file).lines().position(|line| line.ends_with("BUG")).unwrap() + 1;
    let output = folder.run(&format!("{} --seed 4 --input input.txt --json", bug.question)).exits(0).stdout;
    let answer: Json = serde_json::from_str(&output).unwrap();
    let place = answer.pointer(bug.answer).unwrap_or_else(|| panic!("{output}"));
    assert_eq!((&place["file"], &place["line"]), (&file.into(), &line.into()), "{output}");
}

#[test]
fn a_value_that_is_halved_after_20_seconds() {
    let bug = Bug {
        file: "play.lua",
        sound: "  if before.hurt then return world end",
        broken:
            "  if clock.ticks() == 1200 then world = with_in(world, { 'checkpoint', 'y' }, world.checkpoint.y / 2) end -- BUG
            if before.hurt then return world end",
        input: "5 press enter\n",
        question: "why game world.checkpoint.y --ticks 1300",
        ..BUG
    };
    trace("platformer", &bug);
}

#[test]
fn a_wrong_sign_in_a_helper_that_two_tables_pass_on() {
    let bug = Bug {
        file: "hero.lua",
        sound: "return value + clamp(target - value, -most, most)",
        broken: "return value - clamp(target - value, -most, most) -- BUG",
        question: "why game world.hero.vx --ticks 22",
        ..BUG
    };
    trace("platformer", &bug);
}

#[test]
fn a_timer_that_was_never_meant_to_start() {
    let bug = Bug {
        file: "play.lua",
        sound: "  local start = level.objects(number, \"start\")[1]",
        broken: "  timer.after(1, function(world) return with(world, { is_finished = true }) end) -- BUG
            local start = level.objects(number, \"start\")[1]",
        question: "why game world.is_finished --ticks 90",
        answer: "/started",
        ..BUG
    };
    trace("platformer", &bug);
}

#[test]
fn a_shape_that_was_left_over_the_picture() {
    let bug = Bug {
        file: "view.lua",
        sound: "  gfx.particles()",
        broken: "  gfx.particles()\n  gfx.screen()\n  gfx.polygon({ 100, 60, 160, 60, 130, 120 }, palette.ink) -- BUG",
        question: "pick game 130 80 --ticks 60",
        answer: "/calls/0",
        ..BUG
    };
    trace("platformer", &bug);
}

#[test]
fn a_method_that_writes_to_the_wrong_object() {
    let bug = Bug {
        file: "play.lua",
        sound: "    enemy:update(world, dt)",
        broken: "    enemy:update(world, dt)\n    hero.speed = hero.speed * 0.99 -- BUG",
        question: "why game world.hero.speed --ticks 240",
        ..BUG
    };
    trace("survivors", &bug);
}

#[test]
fn an_item_that_is_taken_from_a_list() {
    let bug = Bug {
        file: "play.lua",
        sound: "  bury(world)\n  gather",
        broken: "  if world.seconds > 2 then table.remove(world.weapons) end -- BUG\n  bury(world)\n  gather",
        question: "why game world.weapons --ticks 200",
        ..BUG
    };
    trace("survivors", &bug);
}

#[test]
fn a_closure_in_the_world_that_overshoots() {
    let bug = Bug {
        file: "motion.lua",
        sound: "thing[field] = lerp(start[field], value, share)",
        broken: "thing[field] = lerp(start[field], value, share) + 9 -- BUG",
        input: "2 press space\n60 press space\n70 press right\n",
        question: "why game world.board.gems[4][4].x --ticks 120",
        ..BUG
    };
    trace("gems", &bug);
}

#[test]
fn a_count_that_a_rhai_method_takes_twice() {
    let bug = Bug {
        file: "play.rhai",
        sound: "shots: this.shots - 1, waited: 0.0 };",
        broken: "shots: this.shots - 2, waited: 0.0 }; // BUG",
        input: FIRE,
        question: "why game world.shots --ticks 30",
        ..BUG
    };
    trace("slingshot", &bug);
}

#[test]
fn a_body_that_is_pushed_the_wrong_way() {
    let bug = Bug {
        file: "play.rhai",
        sound: "    world.waited += dt;",
        broken: "    if clock::ticks() == 15 { world.space.bodies[-1].vx = -200; } // BUG\n    world.waited += dt;",
        input: FIRE,
        question: "why game world.space.bodies[world.space.bodies.len()-1].x --ticks 25",
        answer: "/started",
    };
    trace("slingshot", &bug);
}

#[test]
fn a_sun_of_the_wrong_colour_behind_the_scene() {
    let bug = Bug {
        file: "view.rhai",
        sound: "gfx::circle(690, 70, 34, 0xfff4c2);",
        broken: "gfx::circle(690, 70, 34, INK); // BUG",
        input: FIRE,
        question: "pick game 690 95 --ticks 2",
        answer: "/calls/0",
    };
    trace("slingshot", &bug);
}
