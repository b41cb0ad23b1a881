-- Makes the API calls listed in `world.cues`, and keeps their results and a log of what the host called.
config = {
  id = "puppet",
  width = 64,
  height = 48,
  actions = { jump = { "space", "w", "pad_a" }, left = { "a", "pad_stick_left" } },
}

local function perform(name, ...)
  local area, member = name:match("(.*)%.(.*)")
  return (_G[area][member](...))
end

function init(data)
  return { cues = data and data.cues or {}, results = {}, log = { "init at " .. clock.ticks() } }
end

function tick(world)
  local results = thaw(world.results, 1)
  for _, cue in world.cues do
    if cue[1] == clock.ticks() then
      results[#results + 1] = perform(unpack(cue, 2))
    end
  end
  return with(world, { results = results })
end

function draw(world)
  for _, cue in world.cues do
    if cue[1] == "draw" then
      perform(unpack(cue, 2))
    end
  end
end

function note(world, label)
  return with(world, { log = list.appended(world.log, clock.ticks() .. " " .. label) })
end

function finished(world) return note(world, "finished") end

function has_reached(_, tick) return clock.ticks() >= tick end

function note_system(world, _, label) return note(world, label) end

-- A timer or a system that makes a call of its own.
function relay(world, request)
  perform(unpack(request))
  return note(world, "relay")
end

function relay_system(world, _, request) return relay(world, request) end

function on_key(world, key) return note(world, "key " .. key) end
function on_action(world, name) return note(world, "action " .. name) end
function on_text(world, text) return note(world, "text " .. text) end
