//! A long menu.

use gamehost_engine::draw::Rasterizer;
use gamehost_engine::sim::input::{Actions, Event};

use crate::report::{US, figure, ratio};
use crate::{Bench, seconds};

const LUA: &str = "local function menu()
      return { id = 'long', title = 'Options', items = list.map(list.range(COUNT), function(n)
        if n % 3 == 0 then return { id = n, toggle = 'Switch number ' .. n, value = n % 2 == 0 } end
        if n % 3 == 1 then return { id = n, slider = 'Slider number ' .. n, value = n, min = 0, max = 50 } end
        return { id = n, button = 'Button number ' .. n }
      end) }
    end
    function init() return 0 end
    function tick(world) if COUNT > 0 then ui.update(menu()) end return world end
    function draw() if COUNT > 0 then ui.draw(menu()) end end";
const RHAI: &str = r#"fn menu() {
        let items = [];
        for n in 1..=COUNT {
            items.push(switch n % 3 {
                0 => #{ id: n, toggle: `Switch number ${n}`, value: n % 2 == 0 },
                1 => #{ id: n, slider: `Slider number ${n}`, value: n, min: 0, max: 50 },
                _ => #{ id: n, button: `Button number ${n}` },
            });
        }
        #{ id: "long", title: "Options", items: items }
    }
    fn init() { 0 }
    fn tick(world) { if COUNT > 0 { ui::update(menu()); } world }
    fn draw() { if COUNT > 0 { ui::draw(menu()); } }"#;

/// The script makes the menu anew for each call, and the focus moves ten times a second.
pub fn menus(bench: &Bench) {
    for (language, source, dot) in [("lua", LUA, "."), ("rhai", RHAI, "::")] {
        let (own, whole) = frames(bench, language, source);
        ratio(&format!("a menu of 50 items in {language}, against a frame"), &own, &[1.0 / 60.0], US, 0.02);
        figure("the same, with rasterising it, as where there is no GPU", &whole, US);
        let without = |source: &str, call| source.replace(&format!("ui{dot}{call}(menu())"), "menu()");
        let (script, _) = frames(bench, language, &without(&without(source, "update"), "draw"));
        figure("the script alone, which makes it twice and calls nothing", &script, US);
    }
}

/// What the menu adds to each frame: before the renderer, and with the rasteriser.
fn frames(bench: &Bench, language: &str, source: &str) -> (Vec<f64>, Vec<f64>) {
    let (down, mut rasterizer) =
        (Event::parse("press down", &Actions::new()).unwrap(), Rasterizer::default());
    let mut sessions = ["50", "0"]
        .map(|count| bench.start(&format!("menu{count}.{language}"), &source.replace("COUNT", count)));
    let (mut own, mut whole) = (Vec::new(), Vec::new());
    for frame in 0..bench.size(2000, 2) {
        let [with, without] = sessions.each_mut().map(|session| {
            down.iter().filter(|_| frame % 6 == 0).for_each(|event| session.input(event.clone()));
            let scripts = seconds(|| {
                session.step().unwrap();
                session.game().draw(session.now(), 0.0, 1.0).unwrap();
            });
            (scripts, seconds(|| drop(rasterizer.pixels(&session.game().painter().frame(), 0))))
        });
        own.push(with.0 - without.0);
        whole.push(with.0 + with.1 - without.0 - without.1);
    }
    (own, whole)
}
