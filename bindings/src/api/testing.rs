//! `test`, `sim` and `expect`, which only test files have.

use std::cell::RefMut;

use gamehost_engine::base::limits::{PLAYERS, SIMULATED_LAG};
use gamehost_engine::base::problem::{Problem, Result, quoted, shortened};
use gamehost_engine::game::context::Context;
use gamehost_engine::game::harness::{Harness, StartOptions};
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::sim::input::read_player;
use gamehost_engine::value::{Arg, Names, Value};

use super::{Access, ApiFunction, Area, Args};

/// A game, to a test, is a map with this field. Each language adds the methods.
const GAME_ID: &str = "sim_id";
fn harness(context: &mut Context) -> Result<(RefMut<'_, dyn Harness + 'static>, &mut Outbox)> {
    let harness = context.harness.as_ref().ok_or_else(|| Problem::new("it works only in a test file"))?;
    Ok((harness.borrow_mut(), &mut context.outbox.effects))
}

fn game_id(args: Args<'_>) -> Result<i64> {
    args.get(0, |game| match game.numbers([GAME_ID]) {
        Ok([id]) => Ok(id as i64),
        Err(_) => Err(game
            .mismatch("a game")
            .hint("get one from `sim.load`. In Lua, call its methods with a colon: `game:step(1)`")),
    })
}

pub const LOAD_OPTIONS: [&str; 6] = ["seed", "world", "scene", "saves", "players", "lag"];

pub fn testing() -> Area {
    let test = ApiFunction::per_language("test(name: string, body: function)");
    let fails = ApiFunction::per_language("expect.fails(body: function, text?: string) -> string");
    Area {
        title: "Tests",
        functions: [test.with_access(Access::Tests)]
            .into_iter()
            .chain(games())
            .chain(expectations())
            .chain([fails.with_access(Access::Tests)])
            .collect(),
    }
}

fn games() -> Vec<ApiFunction> {
    vec![
        ApiFunction::tests("sim.load(path: string, options?: map) -> game", |context, args| {
            let names = context.loaded.names.clone();
            let (mut harness, output) = harness(context)?;
            let id =
                harness.load(args.text(0)?, args.get(1, |options| load_options(options, &names))?, output)?;
            Ok(Value::map([(GAME_ID, id.into())]))
        }),
        ApiFunction::tests("game.input(game: game, event: string)", |context, args| {
            harness(context)?.0.input(game_id(args)?, args.text(1)?).map(Value::from)
        }),
        ApiFunction::tests("game.step(game: game, ticks?: integer)", |context, args| {
            let (mut harness, output) = harness(context)?;
            harness.step(game_id(args)?, args.optional(1, Arg::count)?.unwrap_or(1), output).map(Value::from)
        }),
        ApiFunction::tests("game.world(game: game) -> any", |context, args| {
            Ok(harness(context)?.0.world(game_id(args)?)?.with_stand_ins())
        })
        .keeping_identity(),
        ApiFunction::tests("game.tick(game: game) -> integer", |context, args| {
            Ok(harness(context)?.0.state(game_id(args)?)?.tick.into())
        }),
        ApiFunction::tests("game.scene(game: game) -> any", |context, args| {
            Ok(harness(context)?.0.state(game_id(args)?)?.scenes.stack.last().map(|top| &*top.name).into())
        }),
        ApiFunction::tests("game.seek(game: game, tick: integer)", |context, args| {
            harness(context)?.0.seek(game_id(args)?, args.get(1, Arg::count)?).map(Value::from)
        }),
        ApiFunction::tests("game.replay(game: game, path: string)", |context, args| {
            let (mut harness, output) = harness(context)?;
            harness.replay(game_id(args)?, args.text(1)?, output).map(Value::from)
        }),
        ApiFunction::tests("game.sounds(game: game) -> list", |context, args| {
            Ok(Value::list(harness(context)?.0.sounds(game_id(args)?)?.iter().map(String::as_str)))
        }),
        ApiFunction::tests("game.messages(game: game) -> list", |context, args| {
            Ok(Value::list(harness(context)?.0.messages(game_id(args)?)?.iter().cloned()))
        }),
        ApiFunction::tests(
            "game.saved(game: game, name: string, player?: integer) -> any",
            |context, args| {
                let (name, player) = (args.text(1)?, args.optional(2, read_player)?);
                let mut harness = harness(context)?.0;
                let saves = harness.state(game_id(args)?)?.saves_of(player);
                Ok(saves.and_then(|saves| saves.get(name)).map(Value::with_stand_ins).unwrap_or_default())
            },
        )
        .keeping_identity(),
        ApiFunction::tests("game.stopped(game: game) -> boolean", |context, args| {
            Ok(harness(context)?.0.state(game_id(args)?)?.run.stopped.into())
        }),
    ]
}

fn load_options(table: Arg<'_>, names: &Names) -> Result<StartOptions> {
    let mut options = StartOptions::default();
    table.each_option("option", &LOAD_OPTIONS, |name, value| match name {
        "seed" => value.integer().map(|seed| options.seed = seed as u64),
        "scene" => value.text().map(|name| options.scene = Some(name.to_owned())),
        "players" => {
            value.integer_between(1, PLAYERS.into()).map(|count| options.players = Some(count as u8))
        }
        "lag" => value.between(0.0, SIMULATED_LAG as f64).map(|lag| options.lag = Some(lag / 1000.0)),
        "world" => Value::read_with(value, "world", names)
            .map(|world| options.world = Some(world.without_stand_ins())),
        _ => value.each_field(|name, saved| {
            Value::read_with(saved, name, names)
                .map(|saved| _ = options.saves.insert(name.to_owned(), saved.without_stand_ins()))
        }),
    })?;
    Ok(options)
}

/// Passes if there is no `failure`. The argument at `note_place` goes before its message.
fn verdict(args: Args<'_>, note_place: usize, failure: Option<String>) -> Result<Value> {
    // Whatever else is there is a Lua function's second result, as in `expect.truthy(text:find("x"))`.
    match (args.get(note_place, Ok)?.text().ok(), failure) {
        (_, None) => Ok(Value::Nil),
        (None, Some(failure)) => Err(Problem::new(failure)),
        (Some(note), Some(failure)) => Err(Problem::new(failure).within(shortened(note, 200))),
    }
}

fn expectations() -> Vec<ApiFunction> {
    vec![
        ApiFunction::tests("expect.eq(actual: any, expected: any, note?: string)", |context, args| {
            let (actual, expected) =
                (args.value(0, &context.loaded.names)?, args.value(1, &context.loaded.names)?);
            let failure = actual
                .without_stand_ins()
                .difference(&expected.without_stand_ins(), "", context.loaded.first_index)
                .map(|found| {
                    let place =
                        if found.path.is_empty() { String::new() } else { format!("at {}, ", found.path) };
                    format!("{place}expected {}, got {}", found.right.brief(), found.left.brief())
                });
            verdict(args, 2, failure)
        }),
        ApiFunction::tests(
            "expect.near(actual: number|vec2, expected: number|vec2, tolerance?: number, note?: string)",
            |_, args| {
                let distance = match args.get(1, Ok)? {
                    Arg::Vec2(_) | Arg::Table(_) => {
                        (args.get(0, Arg::point)? - args.get(1, Arg::point)?).length()
                    }
                    _ => (args.get(0, Arg::any_number)? - args.number(1)?).abs(),
                };
                let tolerance = args.optional(2, Arg::non_negative)?.unwrap_or(1e-6);
                let (actual, expected) = (args.data(0)?.brief(), args.data(1)?.brief());
                let is_near = distance <= tolerance;
                verdict(
                    args,
                    3,
                    (!is_near).then(|| format!("expected {expected} give or take {tolerance}, got {actual}")),
                )
            },
        ),
        ApiFunction::tests("expect.truthy(value: any, note?: string)", |_, args| {
            let value = args.get(0, Ok)?;
            let is_false = matches!(value, Arg::Nil | Arg::Bool(false));
            verdict(args, 1, is_false.then(|| format!("expected something true, got {}", value.describe())))
        }),
        ApiFunction::tests("expect.frame(game: game, name: string)", |context, args| {
            harness(context)?.0.expect_frame(game_id(args)?, args.text(1)?).map(Value::from)
        }),
    ]
}

/// The rule of `expect.fails`. `failure` is the error that its function raised, if any.
pub fn check_failure(function: &ApiFunction, failure: Option<&str>, text: Arg<'_>) -> Result<()> {
    let text = if text.is_nil() { Ok("") } else { text.text().map_err(|problem| function.blame(1, problem)) };
    let judged = text.and_then(|text| match failure {
        None => Err(Problem::new("expected an error, but there was none")),
        Some(failure) if failure.contains(text) => Ok(()),
        Some(failure) => {
            Err(Problem::new(format!("expected an error that says {}, got: {failure}", quoted(text))))
        }
    });
    judged.map_err(|problem| function.explain(problem))
}
