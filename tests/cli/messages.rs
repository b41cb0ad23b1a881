//! `on_message` and `app.send`.

use serde_json::json;

use crate::client::Client;
use crate::support::Sandbox;

const ECHOES: [(&str, &str); 2] = [
    (
        "main.lua",
        "function init() app.send('hello') return { log = {} } end function tick(w) return w end function draw() end
         function on_key(w, key) if key == 'e' then app.send('lost') error('boom') end return { log = list.appended(w.log, key) } end
         function on_message(w, m) app.send({ got = m, at = vec2(1, 2) }) return { log = list.appended(w.log, m) } end
         function on_quit() app.send('bye') end",
    ),
    (
        "main.rhai",
        r#"fn init() { app::send("hello"); #{ log: [] } } fn tick(w) { w } fn draw() {}
         fn on_key(w, key) { if key == "e" { app::send("lost"); throw "boom"; } w.log.push(key); w }
         fn on_message(w, m) { app::send(#{ got: m, at: vec2(1, 2) }); w.log.push(m); w }
         fn on_quit() { app::send("bye"); }"#,
    ),
];

#[test]
fn messages_come_in_order_with_other_input_and_a_replay_has_them() {
    for (main, source) in ECHOES {
        let keys = "12 press a\n12 message {\"gift\": 3, \"none\": null} # A gift.\n12 press b\n13 MESSAGE \"# é\"\n";
        let sandbox = Sandbox::with(&[(main, source), ("keys", keys)]);
        let play =
            format!("run {main} --headless --ticks 40 --input keys --record a.replay --verify --print-world");
        let world = sandbox.run(&play).exits(0).world();
        assert_eq!(world["log"], json!(["a", { "gift": 3 }, "b", "# é"]));
        assert_eq!(sandbox.run("replay a.replay --headless --print-world").exits(0).world(), world);
        sandbox.edit("a.replay", r#"gift\":3"#, r#"gift\":4"#);
        sandbox.run("replay a.replay --headless").exits(1).says("no longer matches");
    }
}

#[test]
fn a_driver_is_told_of_each_message_once() {
    let told = |message| json!({ "jsonrpc": "2.0", "method": "message", "params": { "message": message } });
    for (main, source) in ECHOES {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut client = Client::start(&mut sandbox.command(&format!("run {main} --headless")));
        assert_eq!(client.receive(), told(json!("hello")));
        client.call("input", json!({ "event": "message [1.5]" }));
        let first = client.exchange(br#"{"jsonrpc":"2.0","id":1,"method":"step"}"#);
        assert_eq!(first, told(json!({ "got": [1.5], "at": { "x": 1, "y": 2 } })));
        assert_eq!(client.receive()["id"], 1);

        // Each of these calls fails if a notification comes before its response.
        client.call("seek", json!({ "tick": 0 }));
        assert_eq!(client.call("step", json!({}))["world"]["log"], json!([[1.5]]));
        client.call("input", json!({ "event": "press e" }));
        client.refused("step", json!({}));
        client.call("seek", json!({ "tick": 0 }));
        client.call("quit", json!({}));
        assert_eq!(client.receive(), told(json!("bye")));
    }
}

#[test]
fn a_test_sends_messages_and_sees_what_was_sent() {
    let sandbox = Sandbox::with(&ECHOES);
    sandbox.write(
        "a_test.lua",
        "for _, main in { 'main.lua', 'main.rhai' } do test(main, function()
           local game = sim.load(main)
           game:input('message 7') game:step() game:seek(0) game:step()
           expect.eq(game:messages(), { 'hello', { got = 7, at = vec2(1, 2) } })
         end) end",
    );
    sandbox.write(
        "b_test.rhai",
        r#"test("floats stay floats", || {
           let game = sim::load("main.rhai");
           game.input("message [1, 1.0]"); game.step();
           expect::eq(game.messages()[1].got.map(|n| type_of(n)), ["i64", "f64"]);
         });"#,
    );
    sandbox.run("test").exits(0).says("3 passed");
}

#[test]
fn a_malformed_or_oversized_message_is_refused_and_changes_nothing() {
    let (deep, long) = ("[".repeat(500), format!("[{}0]", "1e15,".repeat(100_000)));
    let cases = [
        ("{gift: 3}", "not JSON: key must be a string"),
        ("{\"a\": 1", "not JSON"),
        ("1 2", "more follows its end"),
        ("", "it is empty"),
        (&deep, "recursion limit"),
        (&long, "over the limit of 1 MiB"),
    ];
    let (main, source) = ECHOES[0];
    let sandbox = Sandbox::with(&[(main, source)]);
    let mut client = Client::start(&mut sandbox.command("run main.lua --headless"));
    client.receive();
    client.call("step", json!({ "ticks": 5 }));
    client.call("seek", json!({ "tick": 2 }));
    for (message, why) in cases {
        let error = client.refused("input", json!({ "event": format!("message {message}") }));
        assert!(error["message"].as_str().unwrap().contains(why), "{error}");
        sandbox.write("keys", format!("1 press a\n2 message {message}\n"));
        sandbox.run("run main.lua --headless --ticks 3 --input keys").exits(2).says("keys:2: ").says(why);
    }
    assert_eq!(client.call("step", json!({}))["world"]["log"], json!([]));
}

#[test]
fn what_cannot_be_sent_is_an_error_at_the_call() {
    for (code, why) in [
        ("app.send({ f = print })", "message.f is a function"),
        ("app.send(string.rep('a', 2 ^ 20))", "over the limit of 1 MiB of JSON"),
        ("local t = {} for _ = 1, 90 do t = { t, t } end app.send(t)", "over the limit of 1 MiB of JSON"),
        ("local s = string.rep('a', 1e6) while true do app.send(s) end", "the data sent in one step is over"),
    ] {
        let source = format!("function init() return 0 end function draw() end\nfunction tick() {code} end");
        let outcome =
            Sandbox::with(&[("a.lua", &source)]).run("run a.lua --headless --ticks 1 --timeout-ms 0");
        outcome.exits(1).says("a.lua:2: `app.send`").says(why);
    }
}

#[test]
fn a_handler_with_too_many_parameters_is_an_error() {
    let source =
        "fn on_message(a, b, c) { a } fn init() { on_message(1, 2, 3) } fn tick(w) { w } fn draw() {}";
    let outcome = Sandbox::with(&[("a.rhai", source)]).run("check a.rhai").exits(1);
    outcome.says("a.rhai:1: `on_message` has 3 parameters, but is given 2");
}
