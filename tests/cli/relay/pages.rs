//! What a browser is given. `web/tests/online.test.js` plays in one.

use std::io::Read;

use gamehost_engine::online::protocol::RELEASE;

use super::rig::{Relay, code, hello};
use crate::support::{Sandbox, project, wait_for};

/// The real page, with stand-ins for what takes minutes to build.
pub fn with_web_runtime(release: &str) -> Sandbox {
    let sandbox = Sandbox::with(&[("runtimes/secret", "secret"), ("runtimes/web/secret", "secret")]);
    sandbox.write("runtimes/web/join.html", std::fs::read(project("web/page/join.html")).unwrap());
    for name in
        ["join.js", "player.css", "lua_full.js", "lua_full.wasm.xz", "rhai_full.js", "rhai_full.wasm.xz"]
    {
        sandbox
            .write(&format!("runtimes/web/{name}"), format!("// {name} gamehost build mark: {release} web;"));
    }
    sandbox
}

#[test]
fn a_room_gives_the_page_for_its_language_once_it_is_ready() {
    let relay = Relay::start_in(with_web_runtime(RELEASE), "");
    let _hosts = [relay.host(code(1), 1, "<script>{{bytes}}.luau"), relay.host(code(2), 1, "main.rhai")];
    let mut early = relay.greet(code(3), 1, &hello(true));
    early.is_welcomed();
    let page = |number| relay.get(&format!("/{}?from=chat", code(number)));
    assert!(!page(1).is(200, "data-language=\"lua\"").text().contains("{{"));
    assert_eq!(page(2).is(200, "data-language=\"rhai\"").header("Referrer-Policy"), Some("no-referrer"));
    assert!(page(3).is(503, "not ready yet").header("Refresh").is_some());
    page(4).is(404, "Ask its host");
    relay.get("/").is(200, "This is a gamehost relay");

    let (plain, typed) = (code(1).to_string(), code(1).to_string().to_uppercase());
    assert_eq!(relay.get(&format!("/{typed}")).header("Location"), Some(&*plain));
    assert_eq!(relay.get(&format!("/{plain}/")).header("Location"), Some(&*format!("../{plain}")));
}

#[test]
fn the_runtime_is_compressed_and_cached_and_no_other_file_is_served() {
    let relay = Relay::start_in(with_web_runtime(RELEASE), "");
    let module = relay
        .get_with("/runtime/lua_full.wasm.xz", "Accept-Encoding: gzip\r\n")
        .is(200, "// lua_full.wasm.xz");
    assert_eq!(module.header("Content-Type"), Some("application/x-xz"));
    let path = "/runtime/lua_full.js";
    let plain = relay.get(path).is(200, "// lua_full.js");
    let gzipped = relay.get_with(path, "Accept-Encoding: br, gzip\r\n");
    assert_eq!(gzipped.header("Content-Encoding"), Some("gzip"));
    let mut unzipped = Vec::new();
    flate2::read::GzDecoder::new(&gzipped.body[..]).read_to_end(&mut unzipped).unwrap();
    assert_eq!(unzipped, plain.body);
    assert_eq!(relay.get_with(path, "Accept-Encoding: gzip;q=0\r\n").body, plain.body);
    let again = relay.get_with(path, &format!("If-None-Match: {}\r\n", plain.header("ETag").unwrap()));
    assert_eq!((again.status, again.body.len()), (304, 0));
    assert!(relay.ask(format!("HEAD {path} HTTP/1.1\r\n\r\n").as_bytes()).is(200, "").body.is_empty());

    let absolute = relay.sandbox.path("runtimes/secret");
    for other in ["secret", "../secret", "..%2fsecret", "..\\secret", "", absolute.to_str().unwrap()] {
        assert_eq!(relay.get(&format!("/runtime/{other}")).status, 404, "{other}");
    }
}

#[test]
fn with_no_runtime_of_its_own_release_the_page_says_how_to_join() {
    for sandbox in [Sandbox::new(), with_web_runtime("0.0.1")] {
        let relay = Relay::start_in(sandbox, "");
        let _host = relay.host(code(1), 1, "main.lua");
        relay.get(&format!("/{}", code(1))).is(200, "gamehost join");
        wait_for("a warning", || relay.sandbox.read("log").contains("a browser cannot join").then_some(()));
    }
}
