-- What a LÖVE game would keep in globals.

local class = require("class")
local Board = require("board")
local Motion = require("motion")
local states = require("states")

local Game = class()

local MOVES = 20

function Game:new()
  self.motion = Motion()
  self.cursor = { column = 4, row = 4 }
  self.best = save.read("best", 0)
  self:begin()
  self:enter(states.Notice, "Line up three", function() self:enter(states.Choosing) end)
end

function Game:begin()
  self.board = Board(self.motion)
  self.score, self.moves, self.counter = 0, MOVES, { score = 0 }
  self:enter(states.Choosing)
end

function Game:enter(State, ...)
  self.state = State(self, ...)
end

function Game:add_score(points)
  self.score = self.score + points
  self.motion:to(self.counter, 0.5, { score = self.score })
  if self.score > self.best then
    self.best = self.score
    save.write("best", self.best)
  end
end

function Game:update(dt)
  self.state:update(dt)
  self.motion:update(dt)
end

function Game:draw()
  gfx.text("Gems", 20, 22, 44, colors.white)
  for place, figure in ipairs({ { "Score", self.counter.score }, { "Moves", self.moves }, { "Best", self.best } }) do
    gfx.text(figure[1], 20, 30 + place * 72, 16, colors.lightgray)
    gfx.text(math.round(figure[2]), 20, 48 + place * 72, 32, colors.white)
  end
  self.board:draw()
  gfx.particles()
  self.state:draw()
end

return Game
