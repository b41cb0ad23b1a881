function init() return { x = 1 } end
function tick(world, dt)
  for i = 1, 3 do
    if i == 2 then goto skip end
    ::skip::
  end
  return world
end
function draw(world) end
