-- Uses what this release added. game.rhai does the same.

config = { id = "second", width = 160, height = 120, actions = { jump = "space" } }

local Bat = {}
Bat.__index = Bat
function Bat:flown() return with(self, { x = self.x + 1 }) end

function glide(x) return x + math.sin(x) ^ 2 + 0.5 end
function has_landed(world) return world.card.y == 40 end
function ring(world) return with(world, { rings = world.rings + 1 }) end

function init()
  input.bind("jump", { "j", "pad_a" })
  timer.every(0.25, ring)
  tween.to({ "card", "y" }, 40, 1.5, { ease = "back_out" })
  sequence.start({ { wait_until = "has_landed" }, { all = { { wait = 0.25 }, { call = "ring" } } } }, { looping = true })
  return {
    kept = save.read("everything", { fly = glide }),
    move = glide,
    x = 0.5,
    rings = 0,
    card = { y = 0 },
    mail = {},
    objects = assets.map("assets/ramp.tmj").objects,
    slices = assets.slices("assets/flag.aseprite"),
    touching = #collide.pairs({ { x = 0, y = 0, r = 2 }, { x = 1, y = 0, r = 2 } }),
    middle = tiles.center(assets.map("assets/ramp.tmj").layers.ground, vec2(20, 20)),
  }
end

function on_message(world, message)
  app.send(message)
  if message.physics then
    local bodies = { { id = 1, x = 20, y = -20, w = 8, h = 8, vx = 40 }, { id = 2, x = 40, y = -30, r = 4, bounce = 0.5 } }
    local joints = { { id = 1, kind = "spring", a = 1, b = 2 } }
    local ground = assets.map("assets/ramp.tmj").layers.ground
    return with(world, { space = { gravity = 300, bodies = bodies, joints = joints, tiles = ground } })
  elseif message.lua then
    local gaps = { 1, 2, 3, 4 }
    gaps[2] = nil
    local own = { bat = setmetatable({ x = bit.bxor(5, 1) }, Bat), gaps = gaps, fly = glide }
    save.write("everything", own)
    return with(world, { own = own })
  end
  return with(world, { mail = list.appended(world.mail, message) })
end

function tick(world)
  if input.pressed("jump") then
    fx.emit(80, 60, { count = 20, life = 3, speed = { 5, 30 } })
    if not world.own then save.write("everything", { fly = glide, rings = world.rings }) end
  end
  if world.space then world = with(world, { space = physics.step(world.space) }) end
  if world.own then world = with_in(world, { "own", "bat" }, world.own.bat:flown()) end
  return with(world, { x = world.move(world.x), fingers = #input.touches() })
end

function draw(world)
  gfx.layer({ opacity = 0.8 })
  gfx.shader("vignette")
  gfx.gradient(0, 0, 160, 120, colors.skyblue, colors.maroon)
  gfx.pop()
  gfx.rect(10, world.card.y, 30, 40, colors.white, { radius = 4 })
  gfx.sprite("assets/flag.aseprite", 60, 20, { anim = "run", time = clock.seconds(), scale = 8 })
  gfx.particles()
end
