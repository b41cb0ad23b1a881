-- Logs who comes and goes. A message lists API calls to make: in that step's `tick`, or after "draw" in each frame.
config = {
  id = "party",
  width = 64,
  height = 48,
  players = 4,
  actions = { jump = { "pad_a" }, left = { "pad_stick_left" } },
  keyboards = { { jump = "w", left = "a" }, { jump = "up", left = "j", fire = "enter" } },
}

local function perform(name, ...)
  local area, member = name:match("(.*)%.(.*)")
  return (_G[area][member](...))
end

local function note(world, line) return with(world, { log = list.appended(world.log, line) }) end

local function roll_call(verb, player)
  return `{verb} {players.name(player)} {save.read("best", 0, player)} of {#players.list()}`
end

function init() return { log = { `init of {#players.list()}` }, calls = {}, results = {}, drawing = {} } end

function on_join(world, player) return note(world, roll_call("join", player)) end
function on_leave(world, player) return note(world, roll_call("leave", player)) end
function on_key(world, key, player) return note(world, `key {key} {player}`) end
function on_action(world, name, player) return note(world, `action {name} {player}`) end
function on_text(world, text, player) return note(world, `text {text} {player}`) end

function on_message(world, message, player)
  if message.draw then return with(world, { drawing = message.draw }) end
  return with(world, { calls = message.calls, sender = player })
end

function tick(world)
  local results = {}
  for _, call in world.calls do
    results[#results + 1] = perform(unpack(call))
  end
  return with(world, { calls = {}, results = results })
end

-- A call that gives something ends the frame with that as an error, which is how a test can see it.
function draw(world)
  for _, call in world.drawing do
    local result = perform(unpack(call))
    if type(result) == "table" then error(`drew {table.concat(result, " ")}.`) end
    if type(result) == "vector" then error(`drew {result.x} {result.y}.`) end
    if result then error(`drew {result}.`) end
  end
end
