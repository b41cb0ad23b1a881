-- The three cards that a new level offers.

local ui = require("ui")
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

function cards.deal(world)
  local left = list.filter(DECK, function(card) return card.is_endless or (world.taken[card.title] or 0) < MOST_LEVELS end)
  local count = math.min(#left, 3)
  world.cards = { chosen = 1, hand = {} }
  for place, card in ipairs(table.move(rand.shuffled(left), 1, count, 1, {})) do
    local x = 240 + (place - 1 - count / 2) * (WIDTH + 10) + 5
    world.cards.hand[place] = { card = card, x = x, y = 280, w = WIDTH, h = HEIGHT }
    tween.to({ "cards", "hand", place, "y" }, TOP, 0.35, { ease = "back_out", delay = place * 0.07 })
  end
  sound.play("sounds/level.wav")
end

function cards.update(world)
  local hand = world.cards.hand
  local chosen, is_taken = ui.choose(world, world.cards.chosen, hand, "menu_left", "menu_right")
  world.cards.chosen = chosen
  if is_taken and hand[#hand].y == TOP then
    local card = hand[chosen].card
    card.take(world)
    world.taken[card.title], world.cards = (world.taken[card.title] or 0) + 1, nil
    sound.play("sounds/choose.wav")
  end
end

function cards.draw(world)
  gfx.rect(0, 0, 480, 270, colors.alpha(ui.INK, 0.55))
  ui.text("Level " .. world.hero.level, 240, 42, ui.GOLD, { size = 16, align = "center" })
  for place, held in ipairs(world.cards.hand) do
    local is_chosen, card = place == world.cards.chosen, held.card
    local box, level = with(held, { y = held.y - (is_chosen and 5 or 0) }), (world.taken[card.title] or 0) + 1
    local middle = box.x + box.w / 2
    ui.panel(box, is_chosen and colors.white or 0x9090a8)
    gfx.sprite("art/things.png", middle, box.y + 28, { frame = card.icon, frame_size = 16, origin = { 8, 8 }, scale = 3 })
    ui.text(card.title, middle, box.y + 52, is_chosen and ui.GOLD or ui.PAPER, { align = "center" })
    ui.text(level == 1 and "New" or "Level " .. level, middle, box.y + 64, ui.BLUE, { align = "center" })
    ui.text(card.about, box.x + 8, box.y + 80, is_chosen and ui.PAPER or ui.DIM, { wrap = box.w - 16, align = "center" })
  end
end

return cards
