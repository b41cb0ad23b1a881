-- Drawing the field, its light, and what is written over it.

local look = require("look")
local play = require("play")

local view = {}

local NIGHT, DAWN, GROUND, PLOT = 0x4c4c80, 0xffd8c0, 128, 56
local MUSHROOM = 3
local THING = { frame_size = 16, origin = { 8, 8 } }

-- The field has no end, so what stands on a plot follows from where the plot is.
local function props_near(middle)
  local props = {}
  for row = (middle.y - 170) // PLOT, (middle.y + 170) // PLOT do
    for column = (middle.x - 280) // PLOT, (middle.x + 280) // PLOT do
      local roll = (column * column * 7919 + row * row * 3571 + column * row * 613 + column * 211 + row * 977 + 500) % 1009
      if roll % 9 < 5 then table.insert(props, { x = column * PLOT + roll % 41, y = row * PLOT + roll % 37, frame = roll % 9 }) end
    end
  end
  return props
end

local function light(x, y, radius, color)
  gfx.gradient(x - radius, y - radius, radius * 2, radius * 2, color, colors.black, "radial")
end

local function draw_standing(world, middle, props)
  gfx.push()
  for _, prop in ipairs(props) do
    gfx.depth(prop.y)
    gfx.sprite("art/props.png", prop.x, prop.y, { frame = prop.frame, frame_size = 16, origin = { 8, 14 } })
  end
  for _, enemy in ipairs(world.enemies) do
    if math.abs(enemy.x - middle.x) < 260 and math.abs(enemy.y - middle.y) < 170 then
      gfx.depth(enemy.y)
      enemy:draw(world)
    end
  end
  gfx.depth(world.hero.y)
  world.hero:draw()
  gfx.pop()
end

local function draw_dark(world, props)
  local hero = world.hero
  gfx.layer({ clear = world.outcome == "won" and DAWN or NIGHT, mode = "multiply" })
  gfx.mode("add")
  if world.outcome ~= "lost" then
    light(hero.x, hero.y - 4, 130 + 50 * hero.hp / hero.max_hp + math.sin(clock.seconds() * 9) * 2, 0xffd8a0)
  end
  for _, prop in ipairs(props) do
    if prop.frame == MUSHROOM then light(prop.x, prop.y - 3, 26, 0x48a8b0) end
  end
  local king = world.enemies[1]
  if king and king.id == "king" then light(king.x, king.y - 12, 90 * king.risen, 0xb070f0) end
  gfx.pop()
end

function view.field(world)
  local middle = camera.position()
  local props = props_near(middle)
  for row = (middle.y - 145) // GROUND, (middle.y + 145) // GROUND do
    for column = (middle.x - 250) // GROUND, (middle.x + 250) // GROUND do
      gfx.sprite("art/ground.png", column * GROUND, row * GROUND)
    end
  end
  gfx.sprites("art/things.png", world.pickups, THING)
  draw_standing(world, middle, props)
  draw_dark(world, props)

  -- These glow, so they come after the dark.
  for _, weapon in ipairs(world.weapons) do
    weapon:draw(world)
  end
  gfx.sprites("art/things.png", world.curses, with(THING, { frame = 5 }))
  gfx.particles()
  for _, number in ipairs(world.story and {} or world.numbers) do
    local share = number.age / play.NUMBER_SECONDS
    local color = colors.alpha(number.amount >= 30 and look.GOLD or look.PAPER, 1 - share ^ 4)
    look.text(number.amount, number.x, number.y - ease.quad_out(share) * 10, color, { align = "center", opacity = 1 - share ^ 4 })
  end
end

function view.hud(world)
  local hero, king = world.hero, world.enemies[1]
  gfx.screen()
  local feet = camera.to_screen(hero.x, hero.y)
  look.bar(feet.x - 9, feet.y + 6, 18, 2, hero.hp / hero.max_hp, look.RED)
  if hero:readiness() < 1 then look.bar(feet.x - 9, feet.y + 9, 18, 1, hero:readiness(), look.GOLD) end
  look.bar(4, 4, 472, 4, hero.xp / hero:xp_needed(), look.BLUE)
  look.text("Level " .. hero.level, 4, 12, look.PAPER)
  look.text(look.clock(world.seconds), 240, 12, look.PAPER, { size = 16, align = "center" })
  look.text(world.kills .. " banished", 476, 12, look.PAPER, { align = "right" })
  for place, weapon in ipairs(world.weapons) do
    gfx.sprite("art/things.png", place * 22 - 12, 32, with(THING, { frame = weapon.icon }))
    look.text(weapon.level, place * 22 - 5, 31, look.GOLD)
  end
  if king and king.id == "king" then
    look.text("The Hollow King", 240, 244, look.PAPER, { align = "center" })
    look.bar(120, 256, 240, 5, king.hp / king.health, 0xa060d0)
  end
end

return view
