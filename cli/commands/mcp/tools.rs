//! What a model can call, and the bounds of each answer.

use std::collections::HashMap;
use std::path::Path;

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::Value;
use gamehost_host::desktop::disk;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject, Tool};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};

use super::child::Child;
use super::manual;
use super::playing::Playing;
use crate::commands::subject::is_replay;

/// In characters.
const PAGE: usize = 8000;
/// Hidden, so that `pack` leaves it out.
const PLAYTEST_REPLAY: &str = ".gamehost/playtest.replay";

pub fn all() -> Vec<Tool> {
    let mut tools: Vec<Json> =
        serde_json::from_str(include_str!("tools.json")).expect("our own list is JSON");
    for tool in &mut tools {
        let offset = json!({ "type": "integer", "description": "Gives more of this tool's last answer, and does nothing else" });
        tool["inputSchema"]["properties"]["offset"] = offset;
        tool["inputSchema"]["type"] = "object".into();
    }
    serde_json::from_value(tools.into()).expect("our own list describes tools")
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Start {
    game: Option<String>,
    seed: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    game: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
    #[serde(alias = "game")]
    path: Option<String>,
    filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Playtest {
    game: Option<String>,
    runs: Option<u64>,
    ticks: Option<u64>,
    seed: Option<i64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Docs {
    query: Option<String>,
}

fn read<T: DeserializeOwned>(arguments: &Json) -> Result<T> {
    Value::from_json(arguments).to_rust("", 0)
}

fn flag(name: &str, value: Option<impl ToString>) -> Option<String> {
    value.map(|value| format!("--{name}={}", value.to_string()))
}

#[derive(Default)]
pub struct Tools {
    playing: Option<Playing>,
    /// The game that was last started, which other tools then default to.
    game: Option<String>,
    /// By tool, whole.
    answers: HashMap<String, String>,
}

impl Tools {
    pub fn call(&mut self, tool: &str, mut arguments: JsonObject) -> CallToolResult {
        let offset = arguments.remove("offset").and_then(|offset| offset.as_u64()).unwrap_or(0) as usize;
        if let Some(answer) = self.answers.get(tool).filter(|_| offset > 0) {
            return CallToolResult::success(vec![ContentBlock::text(page(answer, tool, offset))]);
        }
        let mut picture = None;
        let outcome = self.perform(tool, &arguments.into(), &mut picture);
        let text = outcome.clone().unwrap_or_else(|problem| problem.to_string());
        let mut content = vec![ContentBlock::text(page(&text, tool, 0))];
        content.extend(self.take_news().map(ContentBlock::text));
        content.extend(picture.map(|png| ContentBlock::image(png, "image/png")));
        self.answers.insert(tool.to_owned(), text);
        if outcome.is_ok() { CallToolResult::success(content) } else { CallToolResult::error(content) }
    }

    fn take_news(&mut self) -> Option<String> {
        let playing = self.playing.as_mut()?;
        let mut lines = playing.child.take_log();
        let refused = playing.refused.take().filter(|_| !playing.has_ended);
        lines.extend(refused.map(|problem| {
            format!("The files do not load, so any game that is running has the old code: {problem}")
        }));
        self.playing.take_if(|playing| playing.has_ended);
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    fn perform(&mut self, tool: &str, arguments: &Json, picture: &mut Option<String>) -> Result<String> {
        let json = match tool {
            "docs" => return Ok(manual::search(&read::<Docs>(arguments)?.query.unwrap_or_default())),
            "check" => return self.command("check", [], read::<Check>(arguments)?.game),
            "test" => {
                let Test { path, filter } = read(arguments)?;
                return self.command("test", [flag("filter", filter)], path.or(Some(".".to_owned())));
            }
            "playtest" => {
                let Playtest { game, runs, ticks, seed } = read(arguments)?;
                let out = flag("out", Some(PLAYTEST_REPLAY));
                return self.command(
                    "playtest",
                    [flag("runs", runs.or(Some(20))), flag("ticks", ticks), flag("seed", seed), out],
                    game,
                );
            }
            "start" => self.start(read(arguments)?)?,
            "step" => self.playing()?.step(read(arguments)?)?,
            "seek" => self.playing()?.state("seek", arguments.clone())?,
            "history" => self.playing()?.history(arguments.clone())?,
            "look" => {
                let (state, png) = self.playing()?.look(read(arguments)?)?;
                *picture = Some(png);
                state
            }
            method => self.playing()?.call(method, arguments.clone())?,
        };
        Ok(json.to_string())
    }

    fn playing(&mut self) -> Result<&mut Playing> {
        let playing = self
            .playing
            .as_mut()
            .ok_or_else(|| Problem::new("no game is running").hint("call `start` first"))?;
        playing.reload();
        Ok(playing)
    }

    fn words<const N: usize>(
        &self,
        command: &str,
        flags: [Option<String>; N],
        path: Option<String>,
    ) -> Result<Vec<String>> {
        let path = path.or(self.game.clone()).unwrap_or(".".to_owned());
        disk::check_confinement(Path::new(&path)).map_err(|problem| problem.within(&path))?;
        // After `--`, a name that starts with a dash is no flag.
        Ok([command.to_owned()]
            .into_iter()
            .chain(flags.into_iter().flatten())
            .chain(["--".to_owned(), path])
            .collect())
    }

    fn command<const N: usize>(
        &self,
        command: &str,
        flags: [Option<String>; N],
        path: Option<String>,
    ) -> Result<String> {
        let (output, has_passed) = Child::start(&self.words(command, flags, path)?)?.finish();
        // Failures and totals come first, since the end may be on another page.
        let (passed, rest): (Vec<_>, Vec<_>) = output.lines().partition(|line| line.starts_with("ok   "));
        let text = [rest, passed].concat().join("\n");
        if has_passed { Ok(text) } else { Err(Problem::new(text)) }
    }

    fn start(&mut self, Start { game, seed }: Start) -> Result<Json> {
        let is_replay = game.as_ref().is_some_and(|path| is_replay(Path::new(path)));
        let flags = [Some("--headless".to_owned()), Some("--control".to_owned()), flag("seed", seed)];
        let child =
            Child::start(&self.words(if is_replay { "replay" } else { "run" }, flags, game.clone())?)?;
        let playing = self.playing.insert(Playing { child, has_ended: false, refused: None });
        let state = playing.state("state", json!({}));
        if playing.has_ended {
            return Err(
                Problem::new("the game did not start").hint("mend what it says, and `start` it again")
            );
        }
        self.game = game.filter(|_| !is_replay).or(self.game.take());
        state
    }
}

fn page(text: &str, tool: &str, offset: usize) -> String {
    let (shown, length): (String, _) = (text.chars().skip(offset).take(PAGE).collect(), text.chars().count());
    match offset.saturating_add(PAGE) {
        next if next < length => {
            format!(
                "{shown}\n(Cut at {next} of {length} characters. Ask for less, or call `{tool}` with `offset`: {next}.)"
            )
        }
        _ => shown,
    }
}
