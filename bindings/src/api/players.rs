//! Who is playing.

use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::sim::input::read_player;
use gamehost_engine::sim::players::Presence;
use gamehost_engine::value::Value;

use super::{ApiFunction, Area, Args};

/// An optional `player` argument.
pub fn player(context: &Context, args: Args<'_>, place: usize) -> Result<Option<u8>> {
    args.get(place, |arg| context.player(arg))
}

/// A game without `config.players` has player 1, always and everywhere.
fn numbers(context: &Context, players: Vec<u8>) -> Value {
    let players = if context.config.players.is_some() { players } else { vec![1] };
    Value::list(players.into_iter().map(i64::from))
}

pub fn players() -> Area {
    Area {
        title: "Players",
        doc: "A player is a number from 1 to `config.players`, at this machine or another. `on_join` and `on_leave` \
              say who comes and goes. [Players](players.md) is the guide.",
        functions: vec![
            ApiFunction::reads(
                "players.list() -> list",
                "Those who have joined, in rising order. It is empty in `init`.",
                |context, _| {
                    context.check_configured()?;
                    Ok(numbers(context, context.sim.players.with(Presence::Joined).collect()))
                },
            ),
            ApiFunction::reads(
                "players.name(player: integer) -> string",
                "The name that they gave, or one such as `\"Player 2\"`.",
                |context, args| Ok(Value::Text(context.sim.players.name(args.get(0, read_player)?))),
            ),
            ApiFunction::draws(
                "players.here() -> list",
                "The players at this machine, its first player first. Only drawing may ask.",
                |context, _| Ok(numbers(context, context.here.joined(&context.sim.players))),
            )
            .differing_by_machine(),
            ApiFunction::draws(
                "players.ping(player: integer) -> any",
                "The round trip to a player in seconds, or nothing for one who is here. Only drawing may ask.",
                |context, args| Ok(context.here.pings.get(&args.get(0, read_player)?).copied().into()),
            )
            .differing_by_machine(),
        ],
    }
}
