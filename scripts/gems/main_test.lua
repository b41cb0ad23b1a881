local function started()
  local game = sim.load("main.lua", { seed = 4 })
  game:input("press space")
  game:step(2)
  return game
end

local function click(game, gem)
  game:input(string.format("mouse %d %d", gem.x, gem.y))
  game:input("press mouse_left")
  game:step(2)
end

local function state(game)
  return game:world().state["@class"]
end

local function settle(game)
  for _ = 1, 200 do
    if state(game) == "states.Choosing" or state(game) == "states.Notice" then
      return
    end
    game:step(10)
  end
  error("the board did not come to rest")
end

local function play_the_hint(game)
  local hint = game:world().state.hint
  click(game, hint[1])
  click(game, hint[2])
  settle(game)
end

test("the picked gem is the one on the board, and a second click lets it go", function()
  local game = started()
  click(game, game:world().board.gems[2][3])
  local world = game:world()
  expect.truthy(world.state.picked == world.board.gems[2][3] and world.state.game == world)
  expect.frame(game, "picked")
  click(game, world.state.picked)
  expect.eq(game:world().state.picked, nil)
end)

test("a swap that matches nothing goes back, and costs no move", function()
  local game = started()
  local before = game:world()
  click(game, before.board.gems[1][1])
  click(game, before.board.gems[1][2])
  expect.eq(state(game), "states.Swapping")
  settle(game)
  expect.eq(game:world().moves, 20)
  for column = 1, 2 do
    local now, was = game:world().board.gems[1][column], before.board.gems[1][column]
    expect.eq({ now.kind, now.x }, { was.kind, was.x })
  end
end)

test("a match scores, and going back in the middle of it plays the same again", function()
  local game = started()
  play_the_hint(game)
  local after, tick = game:world(), game:tick()
  expect.truthy(after.score >= 30 and after.moves == 19)
  game:seek(25)
  expect.eq(state(game), "states.Clearing")
  game:seek(tick)
  expect.eq(game:world(), after)
end)

test("the last move ends the game, keeps the best score, and a click begins again", function()
  local game = started()
  for _ = 1, 2 do
    play_the_hint(game)
  end
  local world = game:world()
  world.moves = 1
  game = sim.load("main.lua", { world = world })
  play_the_hint(game)
  expect.eq({ game:world().state.text, game:saved("best") }, { "Out of moves", game:world().score })
  click(game, { x = 300, y = 300 })
  expect.eq({ game:world().moves, game:world().score }, { 20, 0 })
end)
