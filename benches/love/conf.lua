function love.conf(settings)
  settings.window.width, settings.window.height, settings.window.vsync = 640, 480, 0
end
