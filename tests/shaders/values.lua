-- For uniforms.glsl. The others have defaults.
return {
  level = 0.5,
  centre = { 30, 20 },
  ink = { 1, 0.5, 0, 0.5 },
  is_on = true,
  count = 2,
  ramp = { { 0.5, 0, 0 }, { 0, 0.25, 0 }, { 0, 0, 1 } },
  turn = { { 0.5, 0.5 }, { 0, 1 } },
  other = "picture.png",
}
