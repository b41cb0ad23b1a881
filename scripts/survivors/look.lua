-- Colours, text and panels.

local look = { INK = 0x1a1426, PAPER = 0xf4ecd8, DIM = 0x9898b0, GOLD = 0xffd858, RED = 0xe0485a, BLUE = 0x58a8f0 }

-- The font is sharp at multiples of 8.
function look.text(text, x, y, color, options)
  options = options or {}
  gfx.text(text, x, y, options.size or 8, color, {
    font = "art/pixel.ttf",
    smooth = false,
    outline = { color = colors.alpha(look.INK, options.opacity or 1), thickness = 1 },
    align = options.align,
    wrap = options.wrap,
    reveal = options.reveal,
    spacing = options.wrap and { 0, 2 },
  })
end

function look.panel(box, tint)
  gfx.sprite("art/panel.png", box.x, box.y, { size = { box.w, box.h }, border = 4, tint = tint })
end

function look.bar(x, y, w, h, share, color)
  gfx.rect(x - 1, y - 1, w + 2, h + 2, look.INK)
  gfx.rect(x, y, w, h, 0x403858)
  gfx.rect(x, y, w * clamp(share, 0, 1), h, color)
end

function look.clock(seconds)
  return string.format("%d:%02d", seconds // 60, seconds % 60 // 1)
end

return look
