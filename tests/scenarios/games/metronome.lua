function init()
  sound.music({ tracks = { "c" } })
  return { beat = sound.beat() }
end

function tick()
  if input.pressed("r") then app.restart() end
  return { beat = sound.beat() }
end

function draw() end
