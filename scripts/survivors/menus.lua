-- The title, options, pause and results screens. The world holds the open one by its name.

local Object = require("class")
local play = require("play")
local settings = require("settings")
local ui = require("ui")

local menus = {}

local ROW, SLIDER = 16, 80

local Button = Object:extend()

function Button:new(label, press)
  self.label, self.press = label, press
end

function Button:update(world, is_taken)
  if is_taken then
    sound.play("sounds/choose.wav")
    self.press(world)
  end
end

function Button:draw(_, box, color)
  ui.text(self.label, box.x + box.w / 2, box.y + 3, color, { align = "center" })
end

local Slider = Object:extend()

function Slider:new(label, bus)
  self.label, self.bus = label, bus
end

function Slider:update(world, _, box)
  local old = world.settings[self.bus]
  local level = old + (input.repeated("menu_right") and 1 or 0) - (input.repeated("menu_left") and 1 or 0)
  local left = box.x + box.w - SLIDER - 6
  if input.down("mouse_left") and collide.contains(box, world.mouse) and world.mouse.x > left - 8 then
    level = math.round((world.mouse.x - left) / SLIDER * 10)
  end
  if clamp(level, 0, 10) ~= old then
    settings.set_volume(world.settings, self.bus, level)
    sound.play("sounds/gem.wav")
  end
end

function Slider:draw(world, box, color)
  ui.text(self.label, box.x + 6, box.y + 3, color)
  ui.bar(box.x + box.w - SLIDER - 6, box.y + 6, SLIDER, 4, world.settings[self.bus] / 10, color)
end

local Binding = Object:extend()

function Binding:new(label, action)
  self.label, self.action = label, action
end

function Binding:update(world, is_taken)
  if is_taken then world.menu.listening = self.action end
end

function Binding:draw(world, box, color)
  local key = world.menu.listening == self.action and "Press a key..." or input.label(self.action)
  ui.text(self.label, box.x + 6, box.y + 3, color)
  ui.text(key, box.x + box.w - 6, box.y + 3, color, { align = "right" })
end

function menus.open(world, screen)
  local under = screen == menus.options and world.menu or nil
  world.menu = { screen = screen, row = 1, slide = 12, under = under }
  tween.to({ "menu", "slide" }, 0, 0.2, { ease = "quad_out" })
end

local function close(world)
  world.menu = world.menu.under
end

local function start(world)
  world.menu = nil
  play.start(world)
end

local function open_options(world) menus.open(world, menus.options) end
local function reset_controls(world) settings.reset_controls(world.settings) end
local function to_title() app.restart() end

menus.title = {
  top = 158,
  width = 110,
  rows = { Button("Play", start), Button("Options", open_options), Button("Quit", function() app.quit() end) },
  heading = function(world)
    ui.text("LAST LIGHT", 240, 46, ui.GOLD, { size = 32, align = "center" })
    ui.text("Keep the lantern burning until dawn", 240, 88, ui.PAPER, { align = "center" })
    if world.best.seconds > 0 then
      ui.text("Best " .. ui.clock(world.best.seconds) .. ", with " .. world.best.kills .. " banished", 240, 226, ui.DIM, { align = "center" })
    end
    local keys = list.map({ "move_up", "move_left", "move_down", "move_right" }, function(action)
      return input.label(action)
    end)
    ui.text(table.concat(keys, " ") .. " to move, " .. input.label("dash") .. " to dash", 240, 250, ui.DIM, { align = "center" })
  end,
}

menus.options = {
  top = 74,
  width = 220,
  leave = close,
  rows = {
    Slider("Music", "music"),
    Slider("Effects", "effects"),
    Binding("Up", "move_up"),
    Binding("Down", "move_down"),
    Binding("Left", "move_left"),
    Binding("Right", "move_right"),
    Binding("Dash", "dash"),
    Button("Reset controls", reset_controls),
    Button("Back", close),
  },
  heading = function() ui.text("Options", 240, 40, ui.GOLD, { size = 16, align = "center" }) end,
}

menus.pause = {
  top = 116,
  width = 110,
  leave = close,
  rows = { Button("Go on", close), Button("Options", open_options), Button("Give up", to_title) },
  heading = function() ui.text("Paused", 240, 82, ui.GOLD, { size = 16, align = "center" }) end,
}

menus.results = {
  top = 158,
  width = 110,
  rows = { Button("Again", start), Button("Title", to_title) },
  heading = function(world)
    local has_won = world.outcome == "won"
    ui.text(has_won and "Dawn breaks" or "The light goes out", 240, 66, has_won and ui.GOLD or ui.RED, { size = 24, align = "center" })
    local line = string.format("%s   Level %d   %d banished", ui.clock(world.seconds), world.hero.level, world.kills)
    ui.text(line, 240, 104, ui.PAPER, { align = "center" })
  end,
}

local function boxes_of(menu)
  local screen = menu.screen
  return list.map(screen.rows, function(_, row)
    return { x = 240 - screen.width / 2, y = screen.top + (row - 1) * ROW + menu.slide, w = screen.width, h = ROW }
  end)
end

function menus.update(world)
  local menu = world.menu
  if menu.listening then
    local name = input.last_pressed()
    if name and name ~= "escape" then settings.rebind(world.settings, menu.listening, name) end
    if name then menu.listening = nil end
  elseif input.pressed("back") and menu.screen.leave then
    menu.screen.leave(world)
  else
    local boxes = boxes_of(menu)
    local row, is_taken = ui.choose(world, menu.row, boxes, "menu_up", "menu_down")
    menu.row = row
    -- A player who was still dashing does not mean to choose.
    menu.screen.rows[row]:update(world, is_taken and menu.slide == 0, boxes[row])
  end
end

function menus.draw(world)
  local menu, boxes = world.menu, boxes_of(world.menu)
  if menu.screen ~= menus.title then gfx.rect(0, 0, 480, 270, colors.alpha(ui.INK, 0.55)) end
  menu.screen.heading(world)
  ui.panel({ x = boxes[1].x - 6, y = boxes[1].y - 6, w = boxes[1].w + 12, h = #boxes * ROW + 12 })
  for row, box in ipairs(boxes) do
    if row == menu.row then gfx.rect(box.x, box.y, box.w, box.h, 0x583880, { radius = 3 }) end
    menu.screen.rows[row]:draw(world, box, row == menu.row and ui.GOLD or ui.PAPER)
  end
end

return menus
