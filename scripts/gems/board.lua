local class = require("class")
local Gem = require("gem")

local Board = class()

local SIDE = 8
local LEFT, TOP = 184, 24

function Board:new(motion)
  self.motion = motion
  self:deal()
end

-- Fills the board so that nothing matches yet, and something can.
function Board:deal()
  repeat
    self.gems = {}
    for row = 1, SIDE do
      self.gems[row] = {}
      for column = 1, SIDE do
        repeat
          self.gems[row][column] = Gem(self, rand.pick(Gem.KINDS), column, row)
        until not self:is_matched(self.gems[row][column])
      end
    end
  until self:find_move()
end

function Board.center(_, column, row)
  return LEFT + (column - 0.5) * Gem.SIZE, TOP + (row - 0.5) * Gem.SIZE
end

function Board:at(column, row)
  return self.gems[row] and self.gems[row][column]
end

function Board:under(point)
  return self:at((point.x - LEFT) // Gem.SIZE + 1, (point.y - TOP) // Gem.SIZE + 1)
end

function Board:all()
  local gems = {}
  for row = 1, SIDE do
    for column = 1, SIDE do
      table.insert(gems, self:at(column, row))
    end
  end
  return gems
end

function Board:swap(a, b)
  a.column, a.row, b.column, b.row = b.column, b.row, a.column, a.row
  self.gems[a.row][a.column], self.gems[b.row][b.column] = a, b
end

-- How many of its kind lie in a line from `gem`, one way.
function Board:run(gem, across, down)
  local other = self:at(gem.column + across, gem.row + down)
  return other and other.kind == gem.kind and 1 + self:run(other, across, down) or 0
end

function Board:is_matched(gem)
  return self:run(gem, -1, 0) + self:run(gem, 1, 0) >= 2 or self:run(gem, 0, -1) + self:run(gem, 0, 1) >= 2
end

function Board:matches()
  return list.filter(self:all(), function(gem) return self:is_matched(gem) end)
end

-- Two gems that would match if they were swapped, or nothing.
function Board:find_move()
  for _, gem in ipairs(self:all()) do
    for _, way in ipairs({ { 1, 0 }, { 0, 1 } }) do
      local other = self:at(gem.column + way[1], gem.row + way[2])
      if other then
        self:swap(gem, other)
        local matches = self:is_matched(gem) or self:is_matched(other)
        self:swap(gem, other)
        if matches then
          return gem, other
        end
      end
    end
  end
  return nil
end

-- Takes out a set of gems, and lets others fall into their cells. Gives the tweens of the fall.
function Board:collapse(gone)
  local falls = {}
  for column = 1, SIDE do
    local from = SIDE
    for row = SIDE, 1, -1 do
      while gone[self:at(column, from) or false] do
        from = from - 1
      end
      local gem = self:at(column, from) or Gem(self, rand.pick(Gem.KINDS), column, from)
      self.gems[row][column], gem.row = gem, row
      if from < row then
        table.insert(falls, gem:go_home(0.2 + 0.07 * (row - from), ease.bounce_out))
      end
      from = from - 1
    end
  end
  return falls
end

function Board.frame(_, gem, color)
  gfx.rect_outline(gem.x - 26, gem.y - 26, 52, 52, color, 3, { radius = 10 })
end

function Board:draw()
  local width = SIDE * Gem.SIZE
  gfx.rect(LEFT - 6, TOP - 6, width + 12, width + 12, 0x2a2545, { radius = 12 })
  gfx.push()
  gfx.clip(LEFT, TOP, width, width)
  for _, gem in ipairs(self:all()) do
    gem:draw()
  end
  gfx.pop()
end

return Board
