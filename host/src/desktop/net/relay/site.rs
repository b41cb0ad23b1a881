//! What each path gives. No page holds any text from a request or a room.

use gamehost_engine::online::{Code, Refusal};
use tungstenite::http::StatusCode;

use super::addresses::Address;
use super::http::{Request, Response};
use super::rooms::Rooms;
use super::web_runtime::WebRuntime;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

pub enum Answer {
    Response(Response),
    /// With the head that accepts it.
    Socket(Code, String),
}

pub struct Site(pub Option<WebRuntime>);

impl Site {
    pub fn answer(&self, request: &Request, address: Address, rooms: &mut Rooms, now: f64) -> Answer {
        let path = request.path.strip_prefix('/').unwrap_or(&request.path);
        if let Some((code, head)) = Code::parse(path).zip(request.upgrade()) {
            return Answer::Socket(code, head);
        }
        Answer::Response(match path {
            _ if !matches!(&*request.method, "GET" | "HEAD") => {
                Response::plain(StatusCode::METHOD_NOT_ALLOWED).with("Allow", "GET, HEAD")
            }
            "" => about(),
            "health" if rooms.is_draining => Response::text(StatusCode::SERVICE_UNAVAILABLE, "draining\n"),
            "health" => Response::text(StatusCode::OK, "ok\n"),
            "metrics" => {
                let report = rooms.counters.report(&rooms.gauges());
                Response::new(StatusCode::OK, "text/plain; version=0.0.4; charset=utf-8", report)
            }
            _ if let Some(name) = path.strip_prefix("runtime/") => (self.0.as_ref())
                .and_then(|runtime| runtime.file(name, request))
                .unwrap_or_else(|| Response::plain(StatusCode::NOT_FOUND)),
            _ if let Some(code) = Code::parse(path.strip_suffix('/').unwrap_or(path)) => {
                if code.to_string() == path {
                    self.joining_page(&code, address, rooms, now)
                } else {
                    // A proxy picks the relay by the path, and the page finds its files from it, so each room has one.
                    let up = if path.ends_with('/') { "../" } else { "" };
                    Response::plain(StatusCode::FOUND).with("Location", &format!("{up}{code}"))
                }
            }
            _ => no_such_room(),
        })
    }

    fn joining_page(&self, code: &Code, address: Address, rooms: &mut Rooms, now: f64) -> Response {
        match (rooms.find(code, address, now).map(|room| room.main_file()), &self.0) {
            (Err(Refusal::TooManyTries), _) => notice(
                StatusCode::TOO_MANY_REQUESTS,
                "Too many wrong codes",
                "<p>Many links with a wrong code were tried from your network. Wait a minute, and load this page again.",
            )
            .with("Retry-After", "60"),
            (Err(_), _) => no_such_room(),
            (Ok(_), None) => notice(
                StatusCode::OK,
                "Join with gamehost",
                &format!(
                    "<p>The room is open, but this server lacks the files that play a game in a browser. \
                     With gamehost {RELEASE} installed, run:<p><code>gamehost join <var>LINK</var></code>\
                     <p>Whoever runs the server can add those files with <code>make runtimes</code>, and start it again."
                ),
            ),
            (Ok(None), _) => notice(
                StatusCode::SERVICE_UNAVAILABLE,
                "The room is not ready yet",
                "<p>Its host is still sending the game. This page will try again by itself.",
            )
            .with("Refresh", "2"),
            (Ok(Some(main_file)), Some(runtime)) => page(StatusCode::OK, runtime.page(main_file)),
        }
    }
}

fn about() -> Response {
    let text = format!(
        "<p>It passes players' input between the machines in a room, for games made with gamehost {RELEASE}.\
         <p>To join a game, open the whole link that its host gave you. To host one here, run:\
         <p><code>gamehost run GAME --host --relay <var>URL</var></code>"
    );
    notice(StatusCode::OK, "This is a gamehost relay", &text)
}

fn no_such_room() -> Response {
    let text = "<p>The game has ended, or the link is not quite right. Ask its host for the link again.";
    notice(StatusCode::NOT_FOUND, "There is no such room", text)
}

/// The browser puts the page's own address in place of a `<var>`.
fn notice(status: StatusCode, title: &str, text: &str) -> Response {
    page(status, include_str!("notice.html").replace("{{title}}", title).replace("{{text}}", text))
}

fn page(status: StatusCode, html: String) -> Response {
    Response::new(status, "text/html; charset=utf-8", html).with("Cache-Control", "no-store")
}
