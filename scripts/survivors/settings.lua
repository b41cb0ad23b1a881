-- Volumes and controls, which are saved whenever they change.

local settings = {}

local function apply(chosen)
  sound.volume(chosen.music / 10, "music")
  sound.volume(chosen.effects / 10, "effects")
  for action, inputs in pairs(chosen.bindings) do
    input.bind(action, inputs)
  end
end

function settings.load()
  local chosen = save.read("settings", { music = 6, effects = 8, bindings = {} })
  apply(chosen)
  return chosen
end

function settings.set_volume(chosen, bus, level)
  chosen[bus] = clamp(level, 0, 10)
  apply(chosen)
  save.write("settings", chosen)
end

local function is_on_a_pad(name)
  return name:sub(1, 3) == "pad"
end

-- A key takes the place of the action's keys, and a pad's button that of its buttons.
function settings.rebind(chosen, action, name)
  local others = list.filter(input.bindings(action), function(old) return is_on_a_pad(old) ~= is_on_a_pad(name) end)
  chosen.bindings[action] = list.joined({ name }, others)
  apply(chosen)
  save.write("settings", chosen)
end

function settings.reset_controls(chosen)
  for action in pairs(chosen.bindings) do
    input.bind(action, config.actions[action])
  end
  chosen.bindings = {}
  save.write("settings", chosen)
end

return settings
