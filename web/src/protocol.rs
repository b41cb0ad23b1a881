//! What passes between the page and the runtime. `web/page/protocol.ts` must agree.

use gamehost_engine::game::sound::Bus;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// Those that say so come with bytes.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// With a file that the browser has kept.
    Stored {
        path: String,
    },
    /// With a file of a game that is not packed.
    File {
        path: String,
    },
    /// With the replay to play.
    Replay {},
    /// With the pack, unless `main` names a file that was given, or the game comes from a room.
    Start(Start),
    /// Whether there is now a WebGL 2 context. Without one, frames come as pixels.
    Context {
        is_there: bool,
    },
    /// Events are as in an input file, with positions in device pixels.
    Frame {
        size: (u32, u32),
        density: f32,
        events: Vec<String>,
        is_fullscreen: bool,
    },
    /// No frames come until `Wake`, except in a room. The tab may end before then with no `Close`.
    Suspend {},
    Wake {},
    /// A line of `--control`.
    Call {
        line: String,
    },
    Message {
        json: String,
    },
    /// For the next piece of music that is playing or fading out.
    Music {
        track: u32,
    },
    /// These three are what becomes of a socket. The second is with a message.
    Opened {
        socket: u32,
    },
    Received {
        socket: u32,
    },
    Closed {
        socket: u32,
        reason: String,
    },
    /// A page that is leaving cannot tell whether it is only being loaded again.
    Close {
        may_return: bool,
    },
}

#[derive(Deserialize)]
pub struct Start {
    pub main: Option<String>,
    pub name: String,
    /// As text, since a script's numbers cannot hold every seed.
    pub seed: Option<String>,
    pub control: bool,
    pub entry: Option<Entry>,
}

/// The room that a run starts in.
#[derive(Deserialize)]
pub struct Entry {
    pub how: How,
    pub link: String,
    pub name: Option<String>,
    pub watches: bool,
    /// From an earlier `Room`, to get its seats back.
    pub token: Option<String>,
    /// In place of `config.relay`.
    pub relay: Option<String>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum How {
    Host,
    Join,
    /// With no game but the room's.
    Download,
}

#[derive(PartialEq, Serialize)]
pub struct Room {
    pub link: String,
    pub token: String,
    pub title: String,
    pub is_host: bool,
    pub is_open: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice<'a> {
    Started {
        build: &'a str,
    },
    Print {
        text: &'a str,
    },
    Say {
        text: &'a str,
    },
    Message {
        message: &'a Json,
    },
    Response {
        line: &'a str,
    },
    Ended {
        status: u8,
    },
    /// Comes when it is first known, and when it changes.
    Saving(&'a Saving),
    /// Comes when it changes.
    Room {
        room: Option<&'a Room>,
    },
    Connect {
        socket: u32,
        url: &'a str,
    },
    /// With a message.
    Transmit {
        socket: u32,
    },
    Disconnect {
        socket: u32,
    },
    /// With a file to keep.
    Store {
        path: &'a str,
    },
    Forget {
        path: &'a str,
    },
    /// With a picture or a replay for the player.
    Download {
        name: &'a str,
        is_crash: bool,
    },
    /// With RGBA.
    Pixels {
        width: u32,
        height: u32,
    },
    Fullscreen {
        on: bool,
    },
    Cursor {
        on: bool,
    },
    Rumble {
        pad: u8,
        strength: f64,
        seconds: f64,
    },
    /// Unless it `composes`, text comes straight from keys, and no input method may start.
    TextInput {
        on: bool,
        composes: bool,
    },
    Silent {
        on: bool,
    },
    Volume {
        bus: Bus,
        volume: f64,
    },
    PlayerVolumes {
        music: f64,
        effects: f64,
    },
    Filter {
        bus: Bus,
        lowpass: f64,
        echo: f64,
        echo_time: f64,
        reverb: f64,
    },
    /// With samples, left and right in turn. 0 is the number of one that is played once.
    Clip {
        clip: usize,
    },
    DropClip {
        clip: usize,
    },
    /// A `rate` of 1 plays 48,000 of the clip's frames a second.
    Play {
        id: i64,
        clip: usize,
        rate: f64,
        seconds: Option<f64>,
        voices: usize,
    },
    Set {
        id: i64,
        volume: Option<f64>,
        nearness: Option<f64>,
        pitch: Option<f64>,
        lowpass: Option<f64>,
        pan: Option<[f32; 2]>,
        looping: Option<bool>,
    },
    Stop {
        id: i64,
    },
    StopEffects,
    StartMusic {
        track: u32,
        volume: f64,
        fade: f64,
    },
    MusicVolume {
        volume: f64,
        fade: f64,
    },
    /// With samples at 48 kHz, left and right in turn.
    MusicSamples {
        track: u32,
    },
    PauseMusic {
        on: bool,
    },
    StopMusic {
        fade: f64,
    },
}

/// Where the game's saves are, and the signs that it will make some.
#[derive(PartialEq, Serialize)]
pub struct Saving {
    pub folder: String,
    pub has_id: bool,
    pub has_on_quit: bool,
}
