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
        functions: vec![
            ApiFunction::reads("players.list() -> list", |context, _| {
                context.check_configured()?;
                Ok(numbers(context, context.sim.players.with(Presence::Joined).collect()))
            }),
            ApiFunction::reads("players.name(player: integer) -> string", |context, args| {
                Ok(Value::Text(context.sim.players.name(args.get(0, read_player)?)))
            }),
            ApiFunction::draws("players.here() -> list", |context, _| {
                Ok(numbers(context, context.here.joined(&context.sim.players)))
            })
            .differing_by_machine(),
            ApiFunction::draws("players.ping(player: integer) -> any", |context, args| {
                Ok(context.here.pings.get(&args.get(0, read_player)?).copied().into())
            })
            .differing_by_machine(),
        ],
    }
}
