-- Shows a game in two files: this one and lib/bubbles.lua, which reloads too. Space blows a bubble.

local bubbles = require("lib.bubbles")

function init()
  timer.every(0.25, "bubbles.blow")
  return { bubbles = {} }
end

function tick(world, dt)
  if input.pressed("space") then world = bubbles.blow(world) end
  return { bubbles = bubbles.rise(world.bubbles, dt) }
end

function draw(world)
  gfx.clear(0x14507a)
  bubbles.draw(world.bubbles)
  gfx.text("Space blows a bubble", 20, 20, 20, colors.white)
end
