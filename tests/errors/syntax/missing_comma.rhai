fn draw() {
    gfx::circle(320 240, 9, colors::red);
}
