//! Reading a loaded script's `config`, and finding the line to blame for it.

use super::{Recipe, Script, Setting};
use crate::assets::Image;
use crate::config::Config;
use crate::fault::Fault;
use crate::problem::{Problem, Result};
use crate::value::Arg;

pub fn read_config(script: &dyn Script, recipe: &Recipe, setting: &Setting) -> Result<Config, Fault> {
    let mut config = Config::new(&recipe.location.name);
    let mut apply = |table: Arg<'_>| {
        config.apply(table)?;
        config.apply(recipe.rules.as_arg())?;
        config.icon.iter().try_for_each(|icon| setting.assets.load::<Image>(icon).map(drop))
    };
    script.inspect(&script.config(), &mut apply).map_err(|problem| {
        let line = setting.main_source().ok().and_then(|source| line_in_config(&source, &problem.message));
        setting.fault(
            line,
            problem.within("config").or_hint("the reference lists each key of `config` with its default"),
        )
    })?;
    Ok(config)
}

/// A warning for a config that is declared where the host cannot see it.
pub fn hidden_config(setting: &Setting) -> Option<Fault> {
    let source = setting.main_source().ok()?;
    [("\nlocal config = {", "remove `local`"), ("\nlet config = #{", "write `const` rather than `let`")]
        .into_iter()
        .find_map(|(declaration, hint)| {
            let source = format!("\n{source}");
            let (before, after) = source.split_once(declaration)?;
            let first_key = after.split(['=', ':']).next()?.trim();
            let problem = Problem::new("this `config` is hidden from gamehost, and has no effect").hint(hint);
            (crate::config::KEYS.iter().any(|(key, ..)| *key == first_key))
                .then(|| setting.fault(Some(before.matches('\n').count() as u32 + 1), problem))
        })
}

/// A table does not know its lines, so this looks, from `config` on, for each name that the message quotes.
fn line_in_config(source: &str, message: &str) -> Option<u32> {
    let lines: Vec<&str> = source.lines().collect();
    let mut place = lines.iter().position(|line| line.contains("config") && line.contains('='))?;
    for name in message.split(['`', '"']).skip(1).step_by(2) {
        place += lines[place..].iter().position(|line| line.contains(name)).unwrap_or(0);
    }
    Some(place as u32 + 1)
}
