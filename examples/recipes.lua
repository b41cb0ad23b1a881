-- Shows recipes, which are sounds with no file. Shape one by ear, and Enter prints it to paste into a game.

local PRESETS = { "coin", "jump", "laser", "hit", "explosion", "powerup", "blip" }
local WAVES = { "square", "sine", "triangle", "saw", "noise" }
local SLIDERS = {
  { field = "hz", low = 20, high = 3000, step = 10 },
  { field = "volume", low = 0, high = 4, step = 0.1 },
  { field = "attack", low = 0, high = 1, step = 0.01 },
  { field = "hold", low = 0, high = 1, step = 0.01 },
  { field = "release", low = 0, high = 2, step = 0.02 },
  { field = "slide", low = -300, high = 300, step = 5 },
  { field = "jump", low = -24, high = 24, step = 1 },
  { field = "jump_time", low = 0.01, high = 0.5, step = 0.01 },
  { field = "vibrato", low = 0, high = 12, step = 0.25 },
  { field = "duty", low = 0.05, high = 0.5, step = 0.05 },
  { field = "noise", low = 0, high = 1, step = 0.05 },
  { field = "lowpass", low = 200, high = 20000, step = 200 },
}

local function button(column, row)
  return { x = 20 + (column - 1) * 86, y = 26 + row * 34, w = 82, h = 28 }
end

local function bar(row)
  return { x = 130, y = 112 + row * 25, w = 400, h = 18 }
end

local function is_clicked(box)
  return input.pressed("mouse_left") and collide.contains(box, input.mouse())
end

-- The recipe holds only the preset and what has been changed, so it stays short.
local function written(recipe)
  local parts = { `preset = "{recipe.preset}"`, `seed = {recipe.seed}` }
  if recipe.wave then table.insert(parts, `wave = "{recipe.wave}"`) end
  for _, slider in SLIDERS do
    if recipe[slider.field] then table.insert(parts, `{slider.field} = {recipe[slider.field]}`) end
  end
  return "sound.play({ " .. table.concat(parts, ", ") .. " })"
end

local function slid(recipe, slider, value)
  local stepped = math.round(clamp(value, slider.low, slider.high) / slider.step) * slider.step
  return with(recipe, { [slider.field] = math.round(stepped * 100) / 100 })
end

function init()
  return { recipe = { preset = "coin", seed = 0 }, row = 1, dragging = false }
end

function tick(world)
  local recipe, row, dragging = world.recipe, world.row, world.dragging and input.down("mouse_left")
  for column, preset in PRESETS do
    if input.pressed(tostring(column)) or is_clicked(button(column, 1)) then
      recipe = { preset = preset, seed = preset == recipe.preset and recipe.seed + 1 or 0 }
    end
  end
  if input.pressed("w") then
    recipe = with(recipe, { wave = WAVES[table.find(WAVES, sound.recipe(recipe).wave) % #WAVES + 1] })
  end
  for column, wave in WAVES do
    if is_clicked(button(column, 2)) then recipe = with(recipe, { wave = wave }) end
  end
  for place in SLIDERS do
    if is_clicked(bar(place)) then row, dragging = place, true end
  end
  if input.repeated("up") then row = math.max(row - 1, 1) end
  if input.repeated("down") then row = math.min(row + 1, #SLIDERS) end

  local slider = SLIDERS[row]
  local turn = (input.repeated("right") and 1 or 0) - (input.repeated("left") and 1 or 0)
  if dragging then
    recipe = slid(recipe, slider, lerp(slider.low, slider.high, (input.mouse().x - bar(row).x) / bar(row).w))
  elseif turn ~= 0 then
    recipe = slid(recipe, slider, sound.recipe(recipe)[slider.field] + turn * slider.step)
  end

  local has_changed = not dragging and (recipe ~= world.recipe or world.dragging)
  if has_changed or input.pressed("space") or is_clicked(button(6, 2)) then sound.play(recipe) end
  if input.pressed("enter") or is_clicked(button(7, 2)) then print(written(recipe)) end
  return { recipe = recipe, row = row, dragging = dragging }
end

local function draw_button(box, text, color)
  gfx.rect(box.x, box.y, box.w, box.h, color)
  gfx.text(text, box.x + box.w / 2, box.y + 5, 16, colors.black, { align = "center" })
end

function draw(world)
  local fields = sound.recipe(world.recipe)
  gfx.text("1 to 7: a preset, and again for another seed. W: the wave", 20, 10, 18, colors.darkgray)
  gfx.text("Arrows or the mouse: shape it. Space plays. Enter prints", 20, 32, 18, colors.darkgray)
  for column, preset in PRESETS do
    draw_button(button(column, 1), preset, preset == world.recipe.preset and colors.gold or colors.lightgray)
  end
  for column, wave in WAVES do
    draw_button(button(column, 2), wave, wave == fields.wave and colors.gold or colors.lightgray)
  end
  draw_button(button(6, 2), "Play", colors.skyblue)
  draw_button(button(7, 2), "Print", colors.skyblue)
  for row, slider in SLIDERS do
    local box, value = bar(row), fields[slider.field]
    local color = row == world.row and colors.maroon or colors.gray
    gfx.text(slider.field, 20, box.y, 16, color)
    gfx.rect(box.x, box.y, box.w, box.h, colors.lightgray)
    gfx.rect(box.x, box.y, box.w * (value - slider.low) / (slider.high - slider.low), box.h, color)
    gfx.text(value, 545, box.y, 16, color)
  end
  gfx.text(`seed {world.recipe.seed}`, 20, 444, 16, colors.darkgray)
end
