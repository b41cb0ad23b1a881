-- Draws the level, back to front.

local cave = require("cave")
local enemies = require("enemies")
local hero = require("hero")
local level = require("level")
local palette = require("palette")

local view = {}

local function draw_prop(object, anim, time, once)
  local options = { anim = anim, time = time, once = once, origin = vec2(12, 39) }
  gfx.sprite("art/props.json", object.x + object.w / 2, object.y + object.h, options)
end

local function draw_props(world)
  local now = clock.seconds()
  for _, object in ipairs(level.map(world.level).objects) do
    if object.class == "goal" then
      draw_prop(object, "flag", now, false)
    elseif object.class == "spring" then
      local anim = world.last_spring.id == object.id and "bounce" or "spring"
      draw_prop(object, anim, now - world.last_spring.seconds, true)
    elseif object.class == "checkpoint" then
      local is_lit = object.x <= world.checkpoint.x
      if is_lit then gfx.circle(object.x + 11.5, object.y + 11, 9, colors.alpha(palette.gold, 0.25)) end
      draw_prop(object, is_lit and "lit" or "lantern", now, false)
    end
  end
end

function view.draw(world)
  local file = level.FILES[world.level]
  gfx.map(file, { layer = "backdrop" })
  gfx.map(file, { layer = "scenery" })
  draw_props(world)
  gfx.map(file, { layer = "hazards" })
  gfx.map(file, { layer = "ground" })
  gfx.map(world.coin_layer)
  enemies.draw(world.enemies)
  hero.draw(world.hero, world.is_finished)
  cave.draw(world)
  gfx.particles()
end

return view
