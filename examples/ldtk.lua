-- Shows an LDtk project: two levels side by side, an integer grid, and entities with a field. Arrows move, and Space jumps.

config = { width = 320, height = 240, scale = 2, pixel_art = true }

local PROJECT = "assets/world.ldtk"

function init()
  local level = assets.map(PROJECT)
  local start = list.find(level.objects, function(object) return object.name == "Start" end)
  return { level = level.name, hero = { x = start.x, y = start.y, w = start.w, h = start.h }, vy = 0, taken = {}, gold = 0 }
end

local function coins(world)
  return list.filter(assets.map(PROJECT, world.level).objects, function(object)
    return object.name == "Coin" and not world.taken[object.id]
  end)
end

-- A level is a box in its world, and what is in it is measured from its own top-left.
local function travel(world, level)
  local middle = vec2(level.x + world.hero.x + 5, level.y + world.hero.y + 7)
  for _, neighbor in ipairs(level.neighbors) do
    local other = assets.map(PROJECT, neighbor.level)
    if collide.contains(other, middle) then
      local hero = with(world.hero, { x = world.hero.x + level.x - other.x, y = world.hero.y + level.y - other.y })
      return with(world, { level = other.name, hero = hero })
    end
  end
  return world
end

function tick(world, dt)
  local level = assets.map(PROJECT, world.level)
  local vx, vy = input.vector("left", "right", "up", "down").x * 100, world.vy + 800 * dt
  local moved = collide.move(world.hero, vec2(vx, vy) * dt, level.layers.Ground)
  if moved.floor or moved.ceiling then vy = 0 end
  if moved.floor and input.pressed("space") then vy = -300 end
  world = with(world, { hero = with(world.hero, { x = moved.x, y = moved.y }), vy = vy })

  for _, coin in ipairs(coins(world)) do
    if collide.overlaps(coin, world.hero) then
      world = with(world, { taken = with(world.taken, { [coin.id] = true }), gold = world.gold + coin.properties.worth })
    end
  end
  return travel(world, level)
end

function draw(world)
  gfx.map(PROJECT, { level = world.level })
  for _, coin in ipairs(coins(world)) do
    gfx.sprite(coin.sprite.path, coin.x, coin.y, { src = coin.sprite.src })
  end
  gfx.sprite("assets/hero.json", world.hero.x - 7, world.hero.y - 5)
  gfx.text(world.level .. ". Gold: " .. world.gold, 20, 4, 8, colors.white, { font = "assets/pixel.ttf" })
end
