-- Declares a test once for each language.

local function loader(language)
  local games = {}

  function games.load(name, options)
    return sim.load("games/" .. name .. "." .. language, options)
  end

  -- Each cue is { tick, "api.function", arguments... }. Its tick may be "draw" instead.
  function games.puppet(cues, options)
    local world = { cues = cues, results = {}, log = {} }
    return games.load("puppet", with(options or {}, { world = world }))
  end

  -- What the cues gave, in order, once the last of them has run. A call that gave nothing is left out.
  function games.results(cues, options)
    local game = games.puppet(cues, options)
    game:step(cues[#cues][1])
    return game:world().results
  end

  return games
end

return function(name, body)
  for _, language in { "lua", "rhai" } do
    test(name .. " (" .. language .. ")", function()
      body(loader(language))
    end)
  end
end
