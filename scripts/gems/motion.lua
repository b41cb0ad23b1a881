-- A small tween library, as any LÖVE game has. It holds the things that it moves, and calls closures when they arrive.
-- Its instance is in the world, so all of that rewinds.

local class = require("class")

local Motion = class()

function Motion:new()
  self.tweens = {}
  -- Each moving thing's tween.
  self.moving = {}
end

-- Moves the fields of `thing` to those of `goal`, in place of any tween that it has.
function Motion:to(thing, seconds, goal, curve)
  local start = {}
  for field in pairs(goal) do
    start[field] = thing[field]
  end
  local elapsed = 0
  local tween = { thing = thing }
  function tween.update(dt)
    elapsed = math.min(elapsed + dt, seconds)
    local share = (curve or ease.quad_out)(elapsed / seconds)
    for field, value in pairs(goal) do
      thing[field] = lerp(start[field], value, share)
    end
    return elapsed >= seconds
  end
  if self.moving[thing] then
    self.moving[thing].update = nil
  end
  self.moving[thing] = tween
  table.insert(self.tweens, tween)
  return tween
end

-- Calls `callback` once all of `tweens` have ended.
function Motion.after(tweens, callback)
  local left = #tweens
  for _, tween in ipairs(tweens) do
    function tween.done()
      left = left - 1
      if left == 0 then
        callback()
      end
    end
  end
end

function Motion:update(dt)
  local tweens, ended = self.tweens, {}
  self.tweens = {}
  for _, tween in ipairs(tweens) do
    local has_ended = not tween.update or tween.update(dt)
    table.insert(has_ended and ended or self.tweens, tween)
  end
  for _, tween in ipairs(ended) do
    if self.moving[tween.thing] == tween then
      self.moving[tween.thing] = nil
    end
    if tween.done then
      tween.done()
    end
  end
end

return Motion
