-- A cloud of sparks. The benchmark rewrites COUNT, which is how many particles are alive.

config = { step = "variable", fps = 0, background = 0 }

local COUNT = 100000
local SPARKS = {
  count = COUNT / 100,
  life = 1000,
  speed = { 20, 230 },
  drag = 1,
  colors = { colors.white, colors.blank },
  sprite = "spark.png",
}

function init()
  for _ = 1, 100 do
    fx.emit(320, 240, SPARKS)
  end
  return { steps = 0 }
end

function tick(world)
  return { steps = world.steps + 1 }
end

function draw()
  gfx.particles()
end
