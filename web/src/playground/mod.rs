//! What the playground's runtime has beyond a player: news of the running game, and tools that need none.

mod news;
mod project;
mod protocol;
mod tools;

use std::cell::RefCell;

use news::News;
use protocol::Request;
use tools::Exporter;

use crate::page;
use crate::player::Player;

struct Playground {
    player: Player,
    news: News,
    exporter: Exporter,
}

thread_local! {
    static PLAYGROUND: RefCell<Playground> = RefCell::new(Playground::new());
}

pub fn serve() {
    page::listen(|json, bytes| PLAYGROUND.with_borrow_mut(|playground| playground.handle(json, bytes)));
}

impl Playground {
    fn new() -> Self {
        let mut player = Player::new(gamehost_bindings::load);
        player.files = project::files();
        Self { player, news: News::default(), exporter: Exporter::default() }
    }

    fn handle(&mut self, json: &[u8], bytes: &[u8]) -> serde_json::Result<()> {
        let request = match (serde_json::from_slice(json), serde_json::from_slice(json)) {
            (Ok(request), _) => request,
            (_, Ok(for_player)) => {
                self.player.handle(for_player, bytes, &mut |frames| self.news.report(frames));
                return Ok(());
            }
            // The one that knew the request's name has read further.
            (Err(ours), Err(players)) => {
                return Err(if ours.column() > players.column() { ours } else { players });
            }
        };
        match request {
            Request::Remove { path } => _ = project::files().remove(&path),
            Request::Pin { code } => {
                self.player.frames().into_iter().for_each(|frames| frames.toggle_pin(&code))
            }
            Request::Test { path, update } => tools::test(&path, update),
            Request::Pack { main, name } => self.exporter.pack(&main, &name),
            Request::RuntimeFile { path } => self.exporter.add_runtime_file(path, bytes),
            Request::Inspect { path } => tools::inspect(&path),
        }
        Ok(())
    }
}
