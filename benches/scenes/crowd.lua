-- A survivors game's frame: enemies that chase a point and push each other apart, in depth order, with particles and
-- numbers. benches/love/crowd.lua is the same scene.

config = { step = "variable", fps = 0 }

local DT = 1 / 60
local SPARKS = { count = 1000, life = 1000, speed = { 20, 230 }, drag = 1, sprite = "spark.png", sizes = 1 }

function init()
  for _ = 1, 20 do fx.emit(320, 240, SPARKS) end
  local enemies = {}
  for i = 1, 2000 do enemies[i] = { x = i * 37.31 % 624, y = i * 91.77 % 464, r = 5 } end
  return { enemies = enemies }
end

function tick(world)
  local enemies, touching = thaw(world.enemies), collide.pairs(world.enemies)
  for at = 1, #touching, 2 do
    local a, b = enemies[touching[at]], enemies[touching[at + 1]]
    local dx, dy = b.x - a.x, b.y - a.y
    local apart = math.sqrt(dx * dx + dy * dy) + 0.001
    local push = (10 - apart) / apart * 0.4
    a.x, a.y, b.x, b.y = a.x - dx * push, a.y - dy * push, b.x + dx * push, b.y + dy * push
  end
  for _, enemy in ipairs(enemies) do
    enemy.x, enemy.y = enemy.x + (320 - enemy.x) * 0.03 * DT, enemy.y + (240 - enemy.y) * 0.03 * DT
  end
  return { enemies = enemies }
end

function draw(world)
  for _, enemy in ipairs(world.enemies) do
    gfx.depth(enemy.y)
    gfx.sprite("sprite.png", enemy.x, enemy.y)
  end
  gfx.depth(1000)
  gfx.particles()
  for i = 1, 200 do gfx.text(i * 7, world.enemies[i].x, world.enemies[i].y, 12, colors.black) end
end
