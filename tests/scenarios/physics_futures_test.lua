local both = require("both")

-- A step that is run again numbers its tables as before, and sooner or later one is at the old address too.
both("a step knows nothing of the bodies of a future that was dropped", function(games)
  local game = games.load("shelf")
  for x = 1, 500 do
    game:seek(0)
    game:input(`message {x}`)
    game:step(2)
    expect.near(game:world().hit, x - 1)
  end
end)
