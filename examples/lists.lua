-- Shows making new lists from old. A adds, R removes the first, S sorts, F keeps the tall, H halves.

function init()
  return { bars = list.map(list.range(8), function(n) return n * 37 % 100 end) }
end

function on_key(world, key)
  local bars = world.bars
  if key == "a" and #bars < 12 then
    bars = list.appended(bars, rand.int(10, 99))
  elseif key == "r" and #bars > 0 then
    bars = list.removed(bars, 1)
  elseif key == "s" then
    bars = list.sorted_by(bars, function(bar) return bar end)
  elseif key == "f" then
    bars = list.filter(bars, function(bar) return bar >= 50 end)
  elseif key == "h" then
    bars = list.map(bars, function(bar) return math.floor(bar / 2) end)
  end
  return { bars = bars }
end

function tick(world)
  return world
end

function draw(world)
  gfx.text("A adds, R removes, S sorts, F filters, H halves", 20, 20, 20, colors.darkgray)
  for index, bar in ipairs(world.bars) do
    local x = 22 + (index - 1) * 50
    gfx.rect(x, 410 - bar * 3, 44, bar * 3, colors.mix(colors.gold, colors.maroon, bar / 100))
    gfx.text(bar, x + 22, 385 - bar * 3, 18, colors.darkgray, { align = "center" })
  end
  local total = list.fold(world.bars, 0, function(sum, bar) return sum + bar end)
  gfx.text("Total: " .. total, 20, 436, 20, colors.gray)
end
