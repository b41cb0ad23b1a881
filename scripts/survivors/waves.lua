-- What comes, and how many, as the night goes on.

local enemies = require("enemies")

local waves = { KING_AT = 9 * 60, MOST_ENEMIES = 1000 }

local Slime, Bat, Skeleton, Wisp, Brute = enemies.Slime, enemies.Bat, enemies.Skeleton, enemies.Wisp, enemies.Brute

-- One for each minute. They come at `rate` a second, while there are fewer than `crowd`.
local MINUTES = {
  { rate = 1.4, crowd = 30, kinds = { Slime } },
  { rate = 2.5, crowd = 60, kinds = { Slime, Slime, Bat } },
  { rate = 3.5, crowd = 100, kinds = { Slime, Bat, Skeleton } },
  { rate = 8, crowd = 200, kinds = { Bat, Bat, Bat, Slime } },
  { rate = 8, crowd = 250, kinds = { Skeleton, Skeleton, Wisp, Slime } },
  { rate = 12, crowd = 400, kinds = { Slime, Slime, Slime, Skeleton, Skeleton, Wisp, Wisp, Brute } },
  { rate = 24, crowd = 600, kinds = { Bat, Bat, Wisp, Slime } },
  { rate = 34, crowd = 800, kinds = { Skeleton, Slime, Slime, Bat } },
  { rate = 70, crowd = waves.MOST_ENEMIES, kinds = { Slime, Slime, Slime, Slime, Bat, Skeleton, Skeleton, Skeleton, Wisp, Brute } },
  { rate = 8, crowd = 120, kinds = { Skeleton, Bat } },
}

function waves.spawn(world, Kind)
  local at = vec.rotate(vec2(rand.range(285, 325), 0), rand.range(0, 2 * math.pi))
  table.insert(world.enemies, Kind(world.hero.x + at.x, world.hero.y + at.y, 1 + world.seconds / 300))
end

function waves.update(world, dt)
  local wave = MINUTES[math.min(world.seconds // 60 + 1, #MINUTES)]
  world.due = world.due + wave.rate * dt
  while world.due >= 1 do
    world.due = world.due - 1
    if #world.enemies < wave.crowd then waves.spawn(world, rand.pick(wave.kinds)) end
  end
end

return waves
