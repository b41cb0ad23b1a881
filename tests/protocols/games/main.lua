-- The tests find a line by the word after its `@`.
config = { width = 64, height = 48 } -- @first

local calls = { bonus = 100 }

function init()
  return { n = 0, score = 0, hero = { hp = 80 }, enemies = { { id = 7, hp = 3 }, { id = 9, hp = 4 } } } -- @init
end

local function doubled(x)
  local twice = x * 2 -- @twice
  return twice + calls.bonus - 100 -- @result
end

function tick(world, dt)
  local n = world.n + 1 -- @count
  local gain = doubled(n) -- @call
  local hp = world.hero.hp -- @after
  if n % 10 == 0 then -- @if
    hp = hp / 2 -- @halve
  end
  if input.pressed("space") then -- @pressed
    print("jump at " .. n) -- @print
  end
  return with(world, { n = n, score = world.score + gain, hero = { hp = hp } }) -- @return
end

function draw(world)
  gfx.rect(8, 8, 16, 16, colors.red) -- @draw
end
