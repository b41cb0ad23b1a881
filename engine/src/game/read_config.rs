//! Reading a loaded script's `config`, and finding the line to blame for it.

use super::menus::check_sounds;
use super::{Hints, LoadOptions, Runtime, Script};
use crate::assets::Image;
use crate::base::fault::Fault;
use crate::base::problem::{Problem, Result, is_slip_for};
use crate::game::config::Config;
use crate::ui::Theme;
use crate::value::Arg;

pub fn read_config(
    script: &dyn Script,
    options: &LoadOptions,
    runtime: &Runtime,
) -> Result<(Config, Theme), Fault> {
    let mut config = Config::new(&options.location.name);
    let mut theme = Theme::new(config.size());
    let mut apply = |table: Arg<'_>| {
        config.apply(table)?;
        config.apply(options.rules.as_arg())?;
        if let Some(icon) = &config.icon {
            runtime.assets.load::<Image>(icon)?;
        }
        theme = Theme::new(config.size());
        let themed = theme
            .apply(config.theme.as_arg(), &runtime.assets)
            .and_then(|()| check_sounds(&theme, &runtime.assets));
        themed.map_err(|problem| problem.within("`theme`"))?;
        config.pause_items(&runtime.assets).map(drop).map_err(|problem| problem.within("`pause_menu`"))
    };
    script.inspect(&script.config(), &mut apply).map_err(|problem| {
        let line = runtime.main_source().ok().and_then(|source| line_in_config(&source, &problem.message));
        runtime.fault(
            line,
            problem.within("config").or_hint("the reference lists each key of `config` with its default"),
        )
    })?;
    Ok((config, theme))
}

/// A warning for a config that is declared where the host cannot see it.
pub fn hidden_config(runtime: &Runtime) -> Option<Fault> {
    let source = runtime.main_source().ok()?;
    let Hints { hidden_config: (hiding, unhide), config_declaration: (keyword, opening), .. } =
        runtime.language.hints;
    let is_key = |word: &str| crate::game::config::KEYS.contains(&word);
    let uses = |name: &str| -> usize {
        let files = runtime.assets.hashes();
        let scripts = files.iter().filter(|(file, _)| runtime.language.has_file(file));
        scripts.filter_map(|(file, _)| Some(runtime.source(file).ok()??.matches(name).count())).sum()
    };
    let is_unused_slip = |name: &str| name != "config" && is_slip_for(name, "config") && uses(name) == 1;
    let starts = std::iter::once(0).chain(source.match_indices('\n').map(|(end, _)| end + 1));
    // An indented one belongs to a function.
    (1..).zip(starts).filter(|(_, start)| !source[*start..].starts_with(char::is_whitespace)).find_map(
        |(line, start)| {
            let (declared, rest) = source[start..].split_at(source[start..].find(['=', '\n'])?);
            let table = rest.strip_prefix('=')?.trim_start().strip_prefix(opening)?;
            let first_key = table.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
            let declared = declared.trim();
            let (first, name) = declared.rsplit_once(char::is_whitespace).unwrap_or(("", declared));
            let hint = match (first.trim(), name) {
                (first, "config") if first == hiding => unhide,
                (first, name)
                    if first == keyword && name != "config" && name.eq_ignore_ascii_case("config") =>
                {
                    "write `config` in small letters"
                }
                (first, name) if first == keyword && is_unused_slip(name) => "spell it `config`",
                _ => return None,
            };
            let problem = Problem::new("this `config` is hidden from gamehost, and has no effect").hint(hint);
            is_key(first_key).then(|| runtime.fault(Some(line), problem.within("warning")))
        },
    )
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
