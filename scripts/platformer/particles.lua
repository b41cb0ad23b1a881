-- Dust, sparks and confetti.

local particles = {}

local GRAVITY = 160

function particles.burst(existing, at, color, count, speed)
  return list.joined(existing, list.map(list.range(count), function()
    local velocity = vec.rotate(vec2(speed * rand.range(0.4, 1), 0), rand.range(-math.pi, 0))
    return { pos = at, velocity = velocity, color = color, life = rand.range(0.2, 0.3) + speed / 300 }
  end))
end

function particles.move(existing, dt)
  return list.map(existing, function(particle)
    if particle.life <= dt then return nil end
    return with(particle, {
      pos = particle.pos + particle.velocity * dt,
      velocity = particle.velocity + vec2(0, GRAVITY * dt),
      life = particle.life - dt,
    })
  end)
end

function particles.draw(existing)
  for _, particle in ipairs(existing) do
    local size = particle.life > 0.15 and 2 or 1
    gfx.rect(particle.pos.x - 1, particle.pos.y - 1, size, size, particle.color)
  end
end

return particles
