for language, folder in { lua = "scenes.", rhai = "" } do
  local function both(name, body)
    test(`{name} ({language})`, function() body(function(options) return sim.load(`game.{language}`, options) end) end)
  end

  both("two players have a view each, and a menu covers them", function(load)
    local game = load({ players = 2 })
    game:input('message "dig"')
    game:input("player 2 down pad_stick_left")
    game:step(25)
    expect.frame(game, "views")
    game:input("player 2 press o")
    game:step(20)
    expect.eq({ game:scene(), game:world().chooser }, { folder .. "options", 2 })
    expect.frame(game, "menu")
    game:seek(25)
    expect.frame(game, "views")
  end)

  both("each kind of sound starts", function(load)
    local game = load()
    game:input("press space")
    game:step()
    game:input('message "modules"')
    game:step()
    expect.eq(game:sounds(), { "song", "jump", "hum", "zzfx", "assets/coin.json", "tone 440", "assets/two_notes.mod", "assets/two_notes.xm" })
  end)

  both("a guest's input, message and saves count in a room", function(load)
    local game = load({ players = 2, lag = 100 })
    game:input("player 2 press space")
    game:input('player 2 message "rebind"')
    game:step(20)
    expect.eq({ game:world().dots.p2.jumps, game:saved("jumps", 2), game:saved("jumps") }, { 1, 1 })
    expect.eq(game:messages(), { { from = 2, did = "rebind" } })
  end)

  test(`a game asks for a room ({language})`, function()
    local game = sim.load(`lobby.{language}`)
    for _, key in { "h", "j", "l" } do game:input(`press {key}`) end
    game:step()
    expect.eq(game:world(), { asked = 3 })
  end)
end
