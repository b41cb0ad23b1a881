//! `gamehost mcp`: the Model Context Protocol, for coding agents.

mod child;
mod manual;
mod playing;
mod tools;

use std::sync::{Arc, Mutex, PoisonError};

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::CONTROL_LINE_BYTES;
use gamehost_engine::base::problem::Problem;
use gamehost_host::desktop::disk;
use gamehost_host::desktop::terminal::{print, stdin_lines};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, PaginatedRequestParams,
    ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, WriteHalf};
use tokio::runtime::Handle;
use tools::Tools;

use super::Status;

pub use child::ROOT_VARIABLE;

const INSTRUCTIONS: &str = "Plays, rewinds and tests 2D games written in Lua or Rhai for gamehost. `start` a game, `step` it \
    with input, and `look` at it. Edited files are reloaded by themselves, and the world is kept. When a value is wrong, \
    ask `why`. Look up gamehost's functions with `docs` rather than guessing: they are not LÖVE's.";

#[derive(Clone, Default)]
struct Server(Arc<Mutex<Tools>>);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("gamehost", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::all()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let names: Vec<_> = tools::all().into_iter().map(|tool| tool.name).collect();
        if !names.contains(&request.name) {
            return Err(ErrorData::invalid_params(
                Problem::unknown("tool", &request.name, names).to_string(),
                None,
            ));
        }
        let tools = self.0.clone();
        let call = move || {
            let mut tools = tools.lock().unwrap_or_else(PoisonError::into_inner);
            tools.call(&request.name, request.arguments.unwrap_or_default())
        };
        let result = tokio::task::spawn_blocking(call).await;
        result.map(Into::into).map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}

pub fn mcp() -> Status {
    let failed = |error: &dyn std::fmt::Display| Fault::usage(Problem::new(format!("gamehost mcp: {error}")));
    disk::confine_to(".".as_ref()).map_err(Fault::usage)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()
        .map_err(|error| failed(&error))?;
    let (ours, theirs) = tokio::io::duplex(CONTROL_LINE_BYTES);
    let ((from_server, to_server), handle) = (tokio::io::split(ours), runtime.handle().clone());
    std::thread::spawn(move || pass_on_stdin(&handle, to_server));
    let serving = runtime.spawn(async {
        Server::default()
            .serve(theirs)
            .await
            .map_err(|error| error.to_string())?
            .waiting()
            .await
            .map_err(|error| error.to_string())
    });
    runtime.block_on(async {
        let mut lines = BufReader::new(from_server).lines();
        while let Ok(Some(line)) = lines.next_line().await {
            print(line)?;
        }
        serving.await.map_err(|error| failed(&error))?.map_err(|error| failed(&error))
    })?;
    runtime.shutdown_background();
    Ok(0)
}

/// rmcp passes over a line that is not JSON, and its sender would wait for ever.
fn pass_on_stdin(runtime: &Handle, mut server: WriteHalf<DuplexStream>) {
    for line in stdin_lines(CONTROL_LINE_BYTES) {
        match serde_json::from_slice::<serde::de::IgnoredAny>(
            line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&line),
        ) {
            _ if line.trim_ascii().is_empty() => {}
            Ok(_) => drop(runtime.block_on(server.write_all(&[line.trim_ascii_end(), b"\n"].concat()))),
            Err(error) => {
                let error = json!({ "code": -32700, "message": format!("the line is not JSON: {error}") });
                let _ = print(json!({ "jsonrpc": "2.0", "id": null, "error": error }));
            }
        }
    }
    let _ = runtime.block_on(server.shutdown());
}
