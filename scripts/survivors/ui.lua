-- Colours, text and panels.

local ui = { INK = 0x1a1426, PAPER = 0xf4ecd8, DIM = 0x9898b0, GOLD = 0xffd858, RED = 0xe0485a, BLUE = 0x58a8f0 }

-- The font is sharp at multiples of 8.
function ui.text(text, x, y, color, options)
  options = options or {}
  gfx.text(text, x, y, options.size or 8, color, {
    font = "art/pixel.ttf",
    smooth = false,
    outline = { color = colors.alpha(ui.INK, options.opacity or 1), thickness = 1 },
    align = options.align,
    wrap = options.wrap,
    reveal = options.reveal,
    spacing = options.wrap and { 0, 2 },
  })
end

function ui.panel(box, tint)
  gfx.sprite("art/panel.png", box.x, box.y, { size = { box.w, box.h }, border = 4, tint = tint })
end

function ui.bar(x, y, w, h, share, color)
  gfx.rect(x - 1, y - 1, w + 2, h + 2, ui.INK)
  gfx.rect(x, y, w, h, 0x403858)
  gfx.rect(x, y, w * clamp(share, 0, 1), h, color)
end

function ui.clock(seconds)
  return string.format("%d:%02d", seconds // 60, seconds % 60 // 1)
end

-- Moves a choice among boxes by two actions or the mouse. Also says whether it was taken.
function ui.choose(world, chosen, boxes, before, after)
  local turn = (input.repeated(after) and 1 or 0) - (input.repeated(before) and 1 or 0)
  local choice, is_clicked = (chosen - 1 + turn) % #boxes + 1, false
  for place, box in ipairs(boxes) do
    if collide.contains(box, world.mouse) and (world.has_mouse_moved or input.pressed("mouse_left")) then
      choice, is_clicked = place, input.pressed("mouse_left")
    end
  end
  if choice ~= chosen then sound.play("sounds/menu.wav") end
  return choice, is_clicked or input.pressed("confirm")
end

return ui
