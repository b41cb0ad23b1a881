local function press(game, ...)
  for _, key in { ... } do
    game:input("press " .. key)
    game:step()
  end
end

test("the options are saved, and a game that is left alone is lost", function()
  local game = sim.load("main.lua")
  expect.frame(game, "title")
  press(game, "down", "enter", "right", "down", "left", "left")
  expect.frame(game, "options")
  expect.eq(game:saved("settings"), { speed = "Wild", lives = 1 })
  press(game, "escape", "up", "enter")
  game:step(400)
  expect.eq({ game:scene(), game:world().lives, game:saved("best") }, { "main.lua:over", 0, 0 })
  expect.truthy(table.find(game:sounds(), "song") and table.find(game:sounds(), "explosion"))
end)

test("a shot breaks a comet", function()
  local start = sim.load("main.lua", { scene = "play" }):world()
  local world = with(start, { comets = { { id = 0, x = 180, y = 200, r = 20 } } })
  local game = sim.load("main.lua", { scene = "play", world = world })
  press(game, "space")
  game:step(25)
  expect.eq({ game:world().score, game:world().comets, game:world().shots }, { 1, {}, {} })
end)
