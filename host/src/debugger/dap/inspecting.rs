//! The requests that only look.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::shortened;
use gamehost_engine::game::written::plain_path;
use gamehost_engine::timeline::series::Reading;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::wire::Request;
use super::{ERRORS, Launched};
use crate::run::{Answer, Command, Question, Run};

pub const COMMANDS: [&str; 6] =
    ["stackTrace", "scopes", "variables", "evaluate", "dataBreakpointInfo", "exceptionInfo"];
pub const NOT_IN_THE_WORLD: &str = "Only a place in the world can be watched, such as world.score";
const LONGEST_ANSWER: usize = 20_000;

/// A frame's id is its level, from 1.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    frame_id: Option<usize>,
    start_frame: Option<usize>,
    levels: Option<usize>,
    variables_reference: Option<usize>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    expression: String,
}

impl Launched<'_> {
    pub(super) fn inspect(&mut self, run: &mut Run, request: &Request) -> Result<Json, Fault> {
        let arguments: Arguments = request.arguments()?;
        let level = arguments.frame_id.unwrap_or(1).saturating_sub(1);
        match request.command.as_str() {
            "stackTrace" => self.stack_trace(run, &arguments),
            "scopes" => self.scopes(run, level),
            "variables" => Ok(json!({ "variables": self.variables.page(&request.arguments()?)? })),
            "evaluate" => self.evaluate(run, level, arguments.expression),
            "dataBreakpointInfo" => Ok(self.data_breakpoint_info(run, arguments)),
            _ => Ok(
                json!({ "exceptionId": ERRORS, "breakMode": "always", "description": self.debugger.stopped()?.text }),
            ),
        }
    }

    /// A place that is not there may come later, so it can be watched, and its description has any near match.
    fn data_breakpoint_info(&self, run: &Run, arguments: Arguments) -> Json {
        let code = match arguments.variables_reference {
            None | Some(0) => Some(arguments.name),
            Some(reference) => self.variables.code_of(reference, &arguments.name),
        };
        let Some((path, code)) = code.as_deref().and_then(plain_path).zip(code) else {
            return json!({ "dataId": null, "description": NOT_IN_THE_WORLD });
        };
        let found = run.session.as_ref().map(|it| Reading::new(path).read(it.game(), &it.now().world));
        let description = match found {
            Some(Err(problem)) => format!("{code}, which is not there now: {problem}"),
            _ => code.clone(),
        };
        json!({ "dataId": code, "description": description, "accessTypes": ["write"], "canPersist": true })
    }

    fn stack_trace(&self, run: &Run, arguments: &Arguments) -> Result<Json, Fault> {
        let (calls, sources) = (self.debugger.stopped()?.stack.calls, &self.adapter.sources);
        let wanted = (1..).zip(&calls).skip(arguments.start_frame.unwrap_or(0));
        let frames = wanted.take(arguments.levels.filter(|levels| *levels > 0).unwrap_or(usize::MAX)).map(|(id, (call, _))| {
            let name = if call.function.is_empty() { "(no name)" } else { &call.function };
            let (source, line) = (sources.source(run, &call.place.file), sources.line(call.place.line.unwrap_or(1)));
            json!({ "id": id as usize, "name": name, "source": source, "line": line, "column": sources.line(1) })
        });
        Ok(json!({ "stackFrames": frames.collect::<Vec<_>>(), "totalFrames": calls.len() }))
    }

    fn scopes(&mut self, run: &Run, level: usize) -> Result<Json, Fault> {
        let (upvalues, locals): (Vec<_>, Vec<_>) =
            self.debugger.locals(run, level)?.into_iter().partition(|it| it.is_upvalue);
        let mut scopes = Vec::new();
        for (name, variables) in [("Locals", locals), ("Upvalues", upvalues)] {
            if scopes.is_empty() || !variables.is_empty() {
                let reference =
                    self.variables.add_scope(variables.into_iter().map(|it| (it.name, it.value)).collect());
                scopes.push(json!({ "name": name, "variablesReference": reference, "expensive": false }));
            }
        }
        scopes[0]["presentationHint"] = "locals".into();
        if let Some((tick, world)) = self.debugger.world(run) {
            let reference = match self.variables.add(&world, "world".to_owned()) {
                0 => self.variables.add_scope(vec![("world".to_owned(), world)]),
                reference => reference,
            };
            scopes.push(json!({ "name": format!("World at tick {tick}"), "variablesReference": reference, "expensive": false }));
        }
        Ok(json!({ "scopes": scopes }))
    }

    fn evaluate(&mut self, run: &mut Run, level: usize, code: String) -> Result<Json, Fault> {
        let is_on_a_line = self.debugger.stop().is_some_and(|stop| !stop.stack.calls.is_empty());
        let value = match Question::parse(&code) {
            None if is_on_a_line => self.debugger.eval(run, level, &code)?,
            question => match run
                .perform(question.map_or_else(|| Command::Eval { code: code.clone() }, Command::from))?
            {
                Answer::Value(value) => value,
                Answer::Found(finding) => {
                    return Ok(
                        json!({ "result": shortened(&finding.text(), LONGEST_ANSWER), "variablesReference": 0 }),
                    );
                }
                _ => return Ok(Json::Null),
            },
        };
        Ok(self.variables.describe(&value, code, "result"))
    }
}
