-- Shows a Tiled map: its objects, solid and one-way tiles, and taking coins. Arrows move, and Space jumps.

config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }

local MAP = "assets/level.tmx"

function init()
  local map = assets.map(MAP)
  local start = list.find(map.objects, function(object) return object.name == "start" end)
  return { hero = { x = start.x, y = start.y, w = 10, h = 14 }, vy = 0, coins = map.layers.coins }
end

function tick(world, dt)
  local vx = input.vector("left", "right", "up", "down").x * 100
  local vy = world.vy + 800 * dt
  local moved = collide.move(world.hero, vec2(vx, vy) * dt, assets.map(MAP).layers.ground)
  if moved.floor or moved.ceiling then vy = 0 end
  if moved.floor and input.pressed("space") then vy = -300 end

  local hero = with(world.hero, { x = clamp(moved.x, 0, 310), y = moved.y })
  local coins = tiles.set(world.coins, tiles.find(world.coins, hero), 0)
  return { hero = hero, vy = vy, coins = coins }
end

function draw(world)
  gfx.map(MAP, { layer = "scenery" })
  gfx.map(MAP, { layer = "ground" })
  gfx.map(world.coins)
  gfx.sprite("assets/hero.json", world.hero.x - 7, world.hero.y - 5)
  local caption = "Arrows move, Space jumps. Coins left: " .. #tiles.find(world.coins)
  gfx.text(caption, 10, 10, 8, colors.black, { font = "assets/pixel.ttf" })
end
