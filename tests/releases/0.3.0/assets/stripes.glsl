void effect() {
  love_PixelColor = VaryingColor * vec4(0.2, 0.4, step(4.0, mod(love_PixelCoord.x, 8.0)), 1.0);
}
