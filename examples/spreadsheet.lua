-- Shows a CSV file, which reloads when you save it from a spreadsheet. Up and Down choose, and Space buys.

config = { background = 0x141428 }

local SHOP = "assets/shop.csv"

function init()
  return { row = 0, gold = 100, load = 0 }
end

function tick(world)
  local items = assets.csv(SHOP)
  local step = (input.pressed("down") and 1 or 0) - (input.pressed("up") and 1 or 0)
  local row = (world.row + step) % #items
  local item = items[row + 1]
  if input.pressed("space") and item.price <= world.gold then
    -- An empty cell is left out of its row.
    return { row = row, gold = world.gold - item.price, load = world.load + (item.weight or 0) }
  end
  return with(world, { row = row })
end

function draw(world)
  gfx.text("Gold: " .. world.gold, 60, 40, 28, colors.gold)
  gfx.rect(50, 104 + world.row * 40, 540, 36, colors.darkblue)
  for index, item in ipairs(assets.csv(SHOP)) do
    local y = 70 + index * 40
    gfx.text(item.code, 60, y, 24, colors.gray)
    gfx.text(item.name, 140, y, 24, item.magic and colors.purple or colors.white)
    gfx.text(item.price .. " gold", 580, y, 24, colors.lightgray, { align = "right" })
  end
end
