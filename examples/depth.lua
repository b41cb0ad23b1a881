-- Shows drawing in order of depth: the fox goes behind and in front of the trees. The arrows walk.

config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0x8fd16a }

local TREES = { vec2(180, 190), vec2(150, 130), vec2(60, 120), vec2(250, 110), vec2(90, 210), vec2(205, 140) }

function init()
  return { fox = vec2(120, 150) }
end

function tick(world, dt)
  local fox = world.fox + input.vector("left", "right", "up", "down") * 60 * dt
  camera.follow(fox.x, fox.y, 0.5)
  return { fox = fox }
end

function draw(world)
  gfx.push()
  gfx.depth(world.fox.y)
  gfx.sprite("assets/hero.json", world.fox.x, world.fox.y, { origin = vec2(12, 20) })
  for _, tree in ipairs(TREES) do
    gfx.depth(tree.y)
    gfx.sprite("assets/tiles.png", tree.x, tree.y, { src = { 0, 64, 48, 64 }, origin = vec2(24, 64) })
  end
  gfx.pop()

  gfx.screen()
  gfx.text("The arrows walk", 8, 8, 12, colors.black)
  -- Back in the world, over everything.
  gfx.camera()
  gfx.text("▼", world.fox.x, world.fox.y - 32, 8, colors.white, { align = "center" })
end
