local class = require("class")

local Gem = class()

Gem.SIZE = 54

-- A gem points to one of these, so `a.kind == b.kind` tells a match, and an edit here shows at once.
Gem.KINDS = {
  { color = 0xf2545b, corners = 4, turn = 0 },
  { color = 0xf9a03f, corners = 6, turn = 0 },
  { color = 0xf7e26b, corners = 3, turn = -0.25 },
  { color = 0x5fd38d, corners = 4, turn = 0.125 },
  { color = 0x4ea8f2, corners = 16, turn = 0 },
  { color = 0xc77dff, corners = 5, turn = -0.25 },
}

function Gem:new(board, kind, column, row)
  self.board, self.kind, self.column, self.row = board, kind, column, row
  self.x, self.y = board:center(column, row)
  self.size = 1
end

function Gem:is_beside(other)
  return math.abs(self.column - other.column) + math.abs(self.row - other.row) == 1
end

-- Glides to its cell.
function Gem:go_home(seconds, curve)
  local x, y = self.board:center(self.column, self.row)
  return self.board.motion:to(self, seconds, { x = x, y = y }, curve)
end

function Gem:outline(radius, drop)
  local points = {}
  for corner = 1, self.kind.corners do
    local angle = (corner / self.kind.corners + self.kind.turn) * 2 * math.pi
    points[corner] = vec2(self.x + math.cos(angle) * radius, self.y + drop + math.sin(angle) * radius)
  end
  return points
end

function Gem:draw()
  local radius, color = 23 * self.size, self.kind.color
  gfx.polygon(self:outline(radius, 2), colors.mix(color, colors.black, 0.55))
  gfx.polygon(self:outline(radius, 0), color)
  gfx.polygon(self:outline(radius * 0.55, -1), colors.mix(color, colors.white, 0.35))
end

return Gem
