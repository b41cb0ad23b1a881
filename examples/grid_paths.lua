-- Shows a grid and the shortest path across it. A click adds or removes a wall, and D allows diagonals.

local CELL = 64
local START, GOAL = { x = 0, y = 0 }, { x = 9, y = 5 }
local MAZE = {
  "..#.......",
  "..#..###..",
  "..#....#..",
  "..###..#..",
  ".......#.#",
  "....#..#..",
}

local function solved(maze, diagonal)
  local path = grid.path(maze, START, GOAL, { diagonal = diagonal })
  return { maze = maze, diagonal = diagonal, path = path or {} }
end

function init()
  return solved(grid.parse(MAZE), false)
end

function tick(world)
  if input.pressed("d") then return solved(world.maze, not world.diagonal) end
  local x, y = math.floor(input.mouse().x / CELL), math.floor(input.mouse().y / CELL)
  if input.pressed("mouse_left") and grid.inside(world.maze, x, y) then
    local other = grid.get(world.maze, x, y) == "#" and "." or "#"
    return solved(grid.set(world.maze, x, y, other), world.diagonal)
  end
  return world
end

local function draw_dot(place, radius, color)
  gfx.circle((place.x + 0.5) * CELL, (place.y + 0.5) * CELL, radius, color)
end

function draw(world)
  for y = 0, 5 do
    for x = 0, 9 do
      local color = grid.get(world.maze, x, y) == "#" and colors.darkblue or 0xe0e6ee
      gfx.rect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2, color)
    end
  end
  for _, place in ipairs(world.path) do
    draw_dot(place, 9, colors.orange)
  end
  draw_dot(START, 20, colors.lime)
  draw_dot(GOAL, 20, colors.maroon)
  gfx.text("Click to add or remove a wall. D allows diagonals", 20, 420, 20, colors.darkgray)
end
