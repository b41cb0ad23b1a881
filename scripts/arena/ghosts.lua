-- Whoever has fallen steers a sight, and drops bombs on those who are left.

local cues = require("cues")
local fighters = require("fighters")

local ghosts = {}

ghosts.FUSE, ghosts.REACH, ghosts.RELOAD = 0.9, 70, 3

local SPEED = 300

function ghosts.new(fighter)
  return { id = fighter.id, x = clamp(fighter.x, 20, 780), y = clamp(fighter.y, 80, 580), wait = 1.5 }
end

function ghosts.steer(ghost, will, bombs, dt)
  ghost.x = clamp(ghost.x + will.way.x * SPEED * dt, 20, 780)
  ghost.y = clamp(ghost.y + will.way.y * SPEED * dt, 80, 580)
  ghost.wait = math.max(ghost.wait - dt, 0)
  if will.dash and ghost.wait == 0 then
    ghost.wait = ghosts.RELOAD
    table.insert(bombs, { id = ghost.id, owner = ghost.id, x = ghost.x, y = ghost.y, fuse = ghosts.FUSE })
  end
end

-- Gives the bombs that have yet to go off. A brace shelters from one.
function ghosts.burn_fuses(bombs, space, dt)
  return list.filter(bombs, function(bomb)
    bomb.fuse -= dt
    if bomb.fuse > 0 then return true end
    cues.blast(bomb)
    for _, fighter in fighters.all(space) do
      if fighter.bracing == 0 and collide.circles(bomb, ghosts.REACH, fighter, 0) then
        fighters.knock(fighter, bomb, 0.75)
      end
    end
    return false
  end)
end

return ghosts
