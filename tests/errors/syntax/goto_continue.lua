function init() return { x = 1 } end
function tick(world, dt)
  for i = 1, 3 do
    goto continue
    ::continue::
  end
  return world
end
function draw(world) end
