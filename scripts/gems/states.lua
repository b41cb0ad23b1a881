-- The game is always in one of these. Each is made with the game, and ends by calling `game:enter` with the next.

local class = require("class")
local Motion = require("motion")

local HINT_SECONDS = 6
local WAYS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

local State = class()
local Choosing, Swapping, Clearing, Notice = class(State), class(State), class(State), class(State)

function State.update() end
function State.draw() end

function Choosing:new(game)
  self.game, self.waited = game, 0
  self.hint = { game.board:find_move() }
end

function Choosing:choose(gem)
  if gem and self.picked and gem:is_beside(self.picked) then
    self.game:enter(Swapping, self.picked, gem)
  elseif gem then
    self.picked = gem ~= self.picked and gem or nil
    sound.tone(520, 0.04, "sine")
  end
end

function Choosing:update(dt)
  local board, cursor = self.game.board, self.game.cursor
  self.waited = self.waited + dt
  if input.pressed("mouse_left") or input.released("mouse_left") then
    local gem = board:under(input.mouse())
    -- Letting go over a neighbour is a drag.
    if gem and (input.pressed("mouse_left") or (self.picked and gem:is_beside(self.picked))) then
      cursor.column, cursor.row = gem.column, gem.row
      return self:choose(gem)
    end
  end
  if input.pressed("pick") then
    return self:choose(board:at(cursor.column, cursor.row))
  end
  for name, way in pairs(WAYS) do
    local gem = input.repeated(name) and board:at(cursor.column + way[1], cursor.row + way[2])
    if gem then
      cursor.column, cursor.row = gem.column, gem.row
      return self.picked and self:choose(gem)
    end
  end
end

function Choosing:draw()
  local board, cursor = self.game.board, self.game.cursor
  for _, gem in ipairs(self.waited > HINT_SECONDS and self.hint or {}) do
    board:frame(gem, colors.alpha(colors.gold, 0.5 + 0.4 * math.sin(self.waited * 6)))
  end
  local gem = board:at(cursor.column, cursor.row)
  board:frame(gem, colors.alpha(colors.white, gem == self.picked and 1 or 0.3))
end

function Swapping.new(_, game, a, b)
  local function swap(callback)
    game.board:swap(a, b)
    Motion.after({ a:go_home(0.18), b:go_home(0.18) }, callback)
  end
  swap(function()
    if game.board:is_matched(a) or game.board:is_matched(b) then
      game.moves = game.moves - 1
      game:enter(Clearing, 1)
    else
      sound.tone(140, 0.12, "triangle")
      swap(function() game:enter(Choosing) end)
    end
  end)
end

-- `chain` counts the matches that one move has led to.
function Clearing:new(game, chain)
  local gone, shrinks = {}, {}
  for _, gem in ipairs(game.board:matches()) do
    gone[gem] = true
    table.insert(shrinks, game.motion:to(gem, 0.2, { size = 0 }, ease.back_in))
    fx.emit(gem.x, gem.y, { count = 10, colors = { gem.kind.color }, speed = { 60, 180 }, life = 0.4, sizes = { 6, 1 } })
  end
  self.chain = chain
  game:add_score(10 * #shrinks * chain)
  sound.tone(330 * 1.26 ^ math.min(chain, 8), 0.12, "triangle")
  Motion.after(shrinks, function()
    Motion.after(game.board:collapse(gone), function() self:settle(game) end)
  end)
end

function Clearing:settle(game)
  if #game.board:matches() > 0 then
    game:enter(Clearing, self.chain + 1)
  elseif game.moves == 0 then
    game:enter(Notice, "Out of moves", function() game:begin() end)
  elseif not game.board:find_move() then
    game:enter(Notice, "Nothing can match", function()
      game.board:deal()
      game:enter(Choosing)
    end)
  else
    game:enter(Choosing)
  end
end

function Clearing:draw()
  if self.chain > 1 then
    gfx.text("Chain x" .. self.chain, 20, 330, 26, colors.gold)
  end
end

-- Shows `text` until the player goes on.
function Notice:new(game, text, go_on)
  self.text, self.go_on, self.y = text, go_on, -100
  game.motion:to(self, 0.5, { y = 190 }, ease.back_out)
end

function Notice:update()
  if input.pressed("pick") or input.pressed("mouse_left") then
    self.go_on()
  end
end

function Notice:draw()
  gfx.rect(178, self.y, 444, 100, colors.alpha(0x14112a, 0.92))
  gfx.text(self.text, 400, self.y + 16, 34, colors.white, { align = "center" })
  gfx.text("Click, or press Space", 400, self.y + 64, 18, colors.lightgray, { align = "center" })
end

return { Choosing = Choosing, Swapping = Swapping, Clearing = Clearing, Notice = Notice }
