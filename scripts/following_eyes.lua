-- Two eyes that follow the mouse or a finger, and squeak when they are poked.

config = { title = "Following eyes" }

local LEFT_EYE = vec2(220, 240)
local RIGHT_EYE = vec2(420, 240)
local EYE_RADIUS = 80
local PUPIL_RADIUS = 26

-- The point nearest to `target` at which a pupil is still inside its eye.
local function look_at(eye, target)
  local reach = math.min(vec.distance(eye, target), EYE_RADIUS - PUPIL_RADIUS)
  return eye + vec.normalize(target - eye) * reach
end

function init()
  return { left = LEFT_EYE, right = RIGHT_EYE }
end

function tick(world)
  local mouse = input.mouse()
  local is_in_an_eye = math.min(vec.distance(mouse, LEFT_EYE), vec.distance(mouse, RIGHT_EYE)) < EYE_RADIUS
  if is_in_an_eye and input.pressed("mouse_left") then
    sound.play({ preset = "jump", wave = "sine" }, { at = mouse })
  end
  return with(world, { left = look_at(LEFT_EYE, mouse), right = look_at(RIGHT_EYE, mouse) })
end

local function draw_eye(eye, pupil, color)
  gfx.circle(eye.x, eye.y, EYE_RADIUS, colors.white)
  gfx.circle(pupil.x, pupil.y, PUPIL_RADIUS, color)
  gfx.circle(pupil.x, pupil.y, 11, colors.black)
  gfx.circle_outline(eye.x, eye.y, EYE_RADIUS + 2, colors.darkgray, 4)
end

function draw(world)
  draw_eye(LEFT_EYE, world.left, colors.brown)
  draw_eye(RIGHT_EYE, world.right, colors.darkgreen)
  gfx.text("Move the mouse, or a finger", 320, 400, 20, colors.gray, { align = "center" })
end
