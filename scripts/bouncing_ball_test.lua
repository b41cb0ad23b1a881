for _, file in ipairs({ "bouncing_ball.lua", "bouncing_ball.rhai" }) do
  test(file .. " starts at the left wall", function()
    expect.eq(sim.load(file):world(), { x = 20, y = 240, dx = 1, dy = 1 })
  end)

  test(file .. " turns at the right wall", function()
    local game = sim.load(file)
    game:step(180)
    expect.near(game:world().x, 561.33, 0.01)
    expect.eq(game:world().dx, -220)
    expect.eq(game:sounds(), { "blip", "blip", "blip" })
    expect.frame(game, "turned")
  end)

  test(file .. " goes where a finger lands", function()
    local game = sim.load(file)
    game:input("touch 1 300 100")
    game:step()
    expect.eq(game:world(), { x = 300, y = 100, dx = 1, dy = 1 })
  end)

  test(file .. " is put back at a wall that it has passed", function()
    local game = sim.load(file, { world = { x = -50, y = 900, dx = -220, dy = 220 } })
    game:step()
    expect.eq(game:world(), { x = 20, y = 460, dx = 220, dy = -220 })
  end)
end
