-- Dust, sparks and confetti.

local particles = {}

function particles.burst(at, color, count, speed)
  fx.emit(at.x, at.y, {
    count = count,
    life = { 0.2 + speed / 300, 0.3 + speed / 300 },
    speed = { speed * 0.4, speed },
    angle = { -math.pi, 0 },
    gravity = 160,
    sizes = { 2, 2, 1 },
    colors = color,
  })
end

return particles
