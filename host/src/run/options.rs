//! What the flags of a run ask for.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender};

use gamehost_engine::sim::Saves;
use gamehost_engine::timeline::replay::Replay;
use gamehost_engine::value::Value;
use serde_json::Value as Json;

use crate::online::OnlineOptions;

#[derive(Default)]
pub struct RunOptions {
    pub has_window: bool,
    pub auto_quit_ms: Option<u64>,
    pub ticks: Option<u64>,
    pub seed: Option<u64>,
    /// Replaces what `init` returns.
    pub world: Option<Value>,
    /// In place of any of the same names in the save folder.
    pub saves: Saves,
    /// Messages for the game, and from it.
    pub inbox: Option<Receiver<Json>>,
    pub outbox: Option<Sender<Json>>,
    pub input: Option<PathBuf>,
    pub print_world: bool,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub control: bool,
    /// Real input waits for the next step, so that a driver can press real keys between its steps.
    pub listens_while_paused: bool,
    pub verify: bool,
    pub save_dir: Option<PathBuf>,
    pub metrics: bool,
    pub no_reload: bool,
    /// A packed game has no development key but F11.
    pub is_packed: bool,
    pub replay: Option<Rc<Replay>>,
    pub replay_file: Option<PathBuf>,
    /// Without it, the game cannot go online.
    pub online: Option<OnlineOptions>,
}
