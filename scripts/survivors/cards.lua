-- The scene with the three cards that a new level offers. They are a menu's buttons, drawn in our own way.

local look = require("look")
local weapons = require("weapons")

local cards = {}

local MOST_LEVELS, WIDTH, HEIGHT, TOP = 6, 112, 128, 76

local function weapon_card(Weapon)
  local function take(world)
    local owned = list.find(world.weapons, function(weapon) return getmetatable(weapon) == Weapon end)
    if owned then owned.level = owned.level + 1 else table.insert(world.weapons, Weapon()) end
  end
  return { title = Weapon.title, icon = Weapon.icon, about = Weapon.about, take = take }
end

local function gift_card(title, icon, about, field, factor)
  local function take(world) world.hero[field] = world.hero[field] * factor end
  return { title = title, icon = icon, about = about, take = take }
end

cards.sparks = weapon_card(weapons.Sparks)
cards.moons = weapon_card(weapons.Moons)
cards.halo = weapon_card(weapons.Halo)
cards.storm = weapon_card(weapons.Storm)
cards.boots = gift_card("Boots", 8, "Walk a little faster.", "speed", 1.08)
cards.magnet = gift_card("Magnet", 9, "Draw embers in from further away.", "reach", 1.35)
cards.oil = gift_card("Oil", 10, "Every weapon hits harder.", "power", 1.16)
cards.hourglass = gift_card("Hourglass", 11, "Every weapon fires sooner.", "haste", 1.12)
cards.heart = {
  title = "Heart",
  icon = 2,
  about = "More health, and some of it back.",
  is_endless = true,
  take = function(world)
    world.hero.max_hp = world.hero.max_hp + 15
    world.hero:heal(45)
  end,
}

local DECK = { cards.sparks, cards.moons, cards.halo, cards.storm, cards.boots, cards.magnet, cards.oil, cards.hourglass, cards.heart }

local function menu(world)
  local buttons = list.map(world.hand, function(_, place) return { id = place, button = "", width = WIDTH, height = HEIGHT } end)
  return { id = "cards", y = TOP, theme = { padding = 0, spacing = 10 }, items = { { row = buttons } } }
end

function cards.enter(frozen)
  local world = thaw(frozen)
  local left = list.filter(DECK, function(card) return card.is_endless or (world.taken[card.title] or 0) < MOST_LEVELS end)
  world.hand = {}
  for place, card in ipairs(table.move(rand.shuffled(left), 1, math.min(#left, 3), 1, {})) do
    world.hand[place] = { card = card, drop = 204 }
    tween.to({ "hand", place, "drop" }, 0, 0.35, { ease = "back_out", delay = place * 0.07 })
  end
  ui.focus(menu(world), 1)
  sound.play("sounds/level.wav")
  return world
end

function cards.tick(frozen)
  local place = frozen.hand[#frozen.hand].drop == 0 and ui.update(menu(frozen))
  if not place then return frozen end
  local world, card = thaw(frozen), frozen.hand[place].card
  card.take(world)
  world.taken[card.title], world.hand = (world.taken[card.title] or 0) + 1, nil
  scene.pop()
  return world
end

function cards.draw(world)
  gfx.screen()
  gfx.rect(0, 0, 480, 270, colors.alpha(look.INK, 0.55))
  look.text("Level " .. world.hero.level, 240, 42, look.GOLD, { size = 16, align = "center" })
  for place, held in ipairs(world.hand) do
    local is_chosen, card, box = place == ui.focused(menu(world)), held.card, ui.box(menu(world), place)
    local level = (world.taken[card.title] or 0) + 1
    box.y = box.y + held.drop - (is_chosen and 5 or 0)
    local middle = box.x + box.w / 2
    look.panel(box, is_chosen and colors.white or 0x9090a8)
    gfx.sprite("art/things.png", middle, box.y + 28, { frame = card.icon, frame_size = 16, origin = { 8, 8 }, scale = 3 })
    look.text(card.title, middle, box.y + 52, is_chosen and look.GOLD or look.PAPER, { align = "center" })
    look.text(level == 1 and "New" or "Level " .. level, middle, box.y + 64, look.BLUE, { align = "center" })
    look.text(card.about, box.x + 8, box.y + 80, is_chosen and look.PAPER or look.DIM, { wrap = box.w - 16, align = "center" })
  end
end

return cards
