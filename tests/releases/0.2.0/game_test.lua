for _, language in { "lua", "rhai" } do
  test("a message comes back, and the frame is as it was (" .. language .. ")", function()
    local game = sim.load("game." .. language)
    game:input('message {"gift": 3}')
    game:input("press j")
    game:step(45)
    expect.eq(game:messages(), { { gift = 3 } })
    expect.frame(game, "frame")
  end)
end
