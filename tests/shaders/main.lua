-- LÖVE's side: it draws the picture through each shader that is named, and saves the result as NAME.png.

local function send(shader, name, value)
  if name == "ramp" then return shader:send(name, unpack(value)) end
  shader:send(name, type(value) == "string" and love.graphics.newImage(value) or value)
end

function love.run()
  local picture = love.graphics.newImage("picture.png")
  local canvas = love.graphics.newCanvas(picture:getDimensions())
  for place = 2, #arg do
    local shader = love.graphics.newShader(arg[place])
    for name, value in pairs(arg[place] == "uniforms.glsl" and require("values") or {}) do
      send(shader, name, value)
    end
    love.graphics.setCanvas(canvas)
    love.graphics.clear(0, 0, 1, 1)
    love.graphics.setShader(shader)
    love.graphics.draw(picture)
    love.graphics.setShader()
    love.graphics.setCanvas()
    local file = assert(io.open(arg[place] .. ".png", "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
  end
  return function() return 0 end
end

function love.errorhandler(message)
  io.stderr:write(message)
  return function() return 1 end
end
