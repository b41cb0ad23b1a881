-- One of each thing that a world could not hold before.

local objects = {}

local GAITS = { walk = { speed = 1 }, run = { speed = 2 } }

local Pet = {}
Pet.__index = Pet
function Pet:called() return `{self.owner.name}'s pet` end

local function purse(coins)
  return { add = function(more) coins += more end, count = function() return coins end }
end

function objects.make()
  local hero = { name = "Ada", x = 0, gait = GAITS.run }
  hero.pet = setmetatable({ owner = hero, legs = 4 }, Pet)
  local gaps = { hero, 2, 3, 4 }
  gaps[2] = nil
  return {
    hero = hero,
    gaps = gaps,
    purse = purse(5),
    by_key = { [hero] = "table", [objects.make] = "function", [vec2(1, 2)] = "point", [true] = "true", [0.5] = "half" },
    defaults = setmetatable({}, { __index = function(_, key) return `{hero.name} has no {key}` end }),
    loaded = load("local times = ... return function(n) return n * times end")(7),
    odd = { "\255\0", math.huge },
  }
end

function objects.step(frozen)
  local own = thaw(frozen)
  own.hero.pet.owner.x += own.hero.gait.speed
  own.purse.add(own.loaded(1))
  return own
end

-- Each answer needs a function to run, or two references to be to one thing.
function objects.used(frozen)
  local own = objects.step(frozen)
  local by_key = own.by_key
  return {
    x = own.hero.x,
    coins = own.purse.count(),
    called = own.hero.pet:called(),
    same = { own.hero.pet.owner == own.hero, own.gaps[1] == own.hero, own.hero.gait == GAITS.run },
    keys = { by_key[own.hero], by_key[objects.make], by_key[vec2(1, 2)], by_key[true], by_key[0.5] },
    length = #own.gaps,
    default = own.defaults.hat,
    bytes = { own.odd[1]:byte(1, -1) },
  }
end

function objects.chain(length)
  local link
  for _ = 1, length do link = { next = link } end
  return link
end

function objects.length(link)
  local length = 0
  while link do link, length = link.next, length + 1 end
  return length
end

return objects
