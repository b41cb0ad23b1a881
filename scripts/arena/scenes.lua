-- The way from the lobby through the rounds to a champion: a countdown, a fight and a verdict for each round.

local cues = require("cues")
local match = require("match")
local view = require("view")

local scenes = {}

-- `enter` and `update` change a thawed world in place. If too few are left for a match, any scene ends in the lobby.
local function new_scene(enter, update, draw)
  return {
    enter = function(frozen)
      local world = thaw(frozen)
      world.timer = 0
      enter(world)
      return world
    end,
    tick = function(frozen, dt)
      local world = thaw(frozen)
      world.timer += dt
      if match.is_broken_up(world) then scene.replace(scenes.lobby) else update(world, dt) end
      return world
    end,
    draw = draw,
  }
end

scenes.lobby = new_scene(match.open_lobby, function(world, dt)
  match.play(world, dt)
  match.wait_for_everyone(world, dt)
  if world.timer >= match.START_SECONDS then scene.replace(scenes.countdown) end
end, view.lobby)

scenes.countdown = new_scene(match.start_round, function(world, dt)
  local beat = match.COUNTDOWN / 3
  if world.timer // beat > (world.timer - dt) // beat then cues.count(world.timer >= match.COUNTDOWN) end
  if world.timer >= match.COUNTDOWN then scene.replace(scenes.fight) end
end, view.countdown)

scenes.fight = new_scene(function() end, function(world, dt)
  match.play(world, dt)
  world.time += dt
  if match.is_decided(world) then scene.replace(scenes.verdict) end
end, view.fight)

scenes.verdict = new_scene(match.judge, function(world, dt)
  match.play(world, dt)
  if world.timer >= 2 then scene.replace(match.champion(world) and scenes.crowning or scenes.countdown) end
end, view.verdict)

scenes.crowning = new_scene(match.crown, function(world, dt)
  match.play(world, dt)
  if world.timer >= 5 then scene.replace(scenes.lobby) end
end, view.crowning)

return scenes
