const MENU = #{ id: "title", items: [#{ button: "Play" }, #{ slidder: "Lives", value: 3 }] };
fn init() { #{} }
fn tick(world) { ui::update(MENU); world }
fn draw() {}
