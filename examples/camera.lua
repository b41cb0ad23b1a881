-- Shows a camera that follows, zooms and shakes. Arrows move, Z zooms, Space shakes, a click plants a tree.

local WIDTH, HEIGHT = 1600, 1200

function init()
  camera.bounds(0, 0, WIDTH, HEIGHT)
  camera.jump(800, 600)
  local trees = list.map(list.range(70), function() return vec2(rand.int(0, WIDTH), rand.int(0, HEIGHT)) end)
  return { pos = vec2(800, 600), trees = trees }
end

function tick(world, dt)
  local moved = world.pos + input.vector("left", "right", "up", "down") * 300 * dt
  local pos = vec2(clamp(moved.x, 0, WIDTH), clamp(moved.y, 0, HEIGHT))
  camera.follow(pos.x, pos.y, 0.2)
  if input.pressed("z") then camera.zoom(2, 0.3) end
  if input.released("z") then camera.zoom(1, 0.3) end
  if input.pressed("space") then camera.shake(12, 0.4) end
  local trees = world.trees
  if input.pressed("mouse_left") then
    trees = list.appended(trees, camera.to_world(input.mouse()))
  end
  return { pos = pos, trees = trees }
end

function draw(world)
  gfx.rect(0, 0, WIDTH, HEIGHT, 0xcdeaa8)
  gfx.rect_outline(0, 0, WIDTH, HEIGHT, colors.darkgreen, 8)
  for _, tree in ipairs(world.trees) do
    gfx.rect(tree.x - 4, tree.y, 8, 36, colors.brown)
    gfx.circle(tree.x, tree.y, 24, colors.lime)
  end
  gfx.circle(world.pos.x, world.pos.y, 16, colors.maroon)

  gfx.push()
  gfx.screen()
  gfx.rect(0, 0, 640, 64, colors.alpha(colors.white, 0.8))
  gfx.text("Arrows move, Z zooms, Space shakes, a click plants", 20, 20, 20, colors.darkgray)
  gfx.pop()
end
