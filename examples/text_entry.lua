-- Shows typed text, in any keyboard layout. Type a name; Backspace deletes and Enter accepts.

local LONGEST = 16

-- A letter can take several bytes, so cut by letters.
local function first_letters(text, count)
  if utf8.len(text) <= count then return text end
  return text:sub(1, utf8.offset(text, count + 1) - 1)
end

function init()
  return { typed = "", name = "stranger" }
end

function on_text(world, text)
  return with(world, { typed = first_letters(world.typed .. text, LONGEST) })
end

function on_key(world, key)
  if world.typed == "" then return world end
  if key == "backspace" then
    return with(world, { typed = first_letters(world.typed, utf8.len(world.typed) - 1) })
  elseif key == "enter" then
    return { typed = "", name = world.typed }
  end
  return world
end

function tick(world)
  return world
end

function draw(world)
  gfx.text("Type your name, then press Enter", 20, 20, 20, colors.darkgray)
  gfx.text("Hello, " .. world.name .. "!", 320, 150, 32, colors.maroon, { align = "center" })
  gfx.rect(70, 230, 500, 56, colors.white)
  gfx.rect_outline(70, 230, 500, 56, colors.blue, 2)
  gfx.text(world.typed, 84, 241, 28, colors.black)
  if clock.seconds() % 1 < 0.5 then
    gfx.rect(86 + gfx.text_size(world.typed, 28).x, 242, 2, 32, colors.black)
  end
end
