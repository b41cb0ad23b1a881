fn draw() {}
fn draw() {}
