-- It starts with 1,020 cells dug. A player who holds Down digs the next in each step, and Up fills the last again.
config = { players = 3, width = 64, height = 48 }

local function cell(number) return vec2(number % 72 * 16 + 8, number // 72 * 16 + 8) end

function init()
  local rock = assets.map("data/quarry.tmj").layers.rock
  return { rock = tiles.set(rock, list.map(list.range(0, 1019), cell), 0), dug = 1020 }
end

function tick(world)
  for _, player in players.list() do
    if input.down("down", player) then
      world = { rock = tiles.set(world.rock, cell(world.dug), 0), dug = world.dug + 1 }
    elseif input.down("up", player) then
      world = { rock = tiles.set(world.rock, cell(world.dug - 1), 1), dug = world.dug - 1 }
    end
  end
  return world
end

function draw(world) gfx.map(world.rock) end
