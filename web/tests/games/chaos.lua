-- Every maths function feeds a chaotic map, so that one wrong bit anywhere soon changes the whole world.
config = { width = 160, height = 120, background = 0 }

local function stirred(x, y)
  local v = vec.rotate(vec.normalize(vec2(x + 1, y - 2)), x * 7)
  local mantissa, exponent = math.frexp(x + 0.5)
  local sum = math.sin(x * 90) + math.cos(y * 1e6) + math.tan(x) + math.asin(x) + math.acos(y) + math.atan(x * 9)
    + math.atan2(x, y - 0.5) + math.sinh(x) + math.cosh(y) + math.tanh(x * 3) + math.exp(y * 4) + math.log(x + 0.1)
    + math.log(y + 2, 3) + math.log(y + 1, 2) + math.log10(y + 0.1) + math.pow(x + 1, y * 5) + (y + 1) ^ x + math.sqrt(x)
    + math.fmod(x * 77, 0.3) + (y * 55) % 0.7 + (x * 99) // 0.7 + math.ldexp(mantissa, exponent + 2) + math.deg(x)
    + math.rad(y) + math.lerp(x, y, 0.3) + math.map(x, 0, 1, y, 9) + math.noise(x * 9, y * 9) + math.round(x * 9)
    + math.floor(y * 9) + math.ceil(x * 9) + math.abs(x - y) + math.clamp(x, 0.2, 0.8) + math.modf(y * 9)
    + v.x + vec.angle(v) + vec.length(v // 0.3) + vec.dot(v, v * y) + vec.distance(v, vec2(x, y)) + lerp(x, y, x)
    + ease.sine_in_out(x) + ease.expo_out(y) + ease.circ_in(x) + ease.elastic_out(y) + ease.back_in(x) + ease.bounce_out(y)
    + tonumber(string.format("%.9g", x)) + tonumber(tostring(y)) + rand.range(x, 2)
  return (sum * 1000) % 1
end

function init()
  return { points = list.map(list.range(1, 20), function() return { x = rand.float(), y = rand.float() } end) }
end

function tick(world)
  camera.follow(world.points[1].x * 160, world.points[1].y * 120)
  return { points = list.map(world.points, function(p) return { x = stirred(p.x, p.y), y = p.x } end) }
end

function draw(world)
  for _, p in ipairs(world.points) do
    gfx.circle(p.x * 160, p.y * 120, 2 + p.x * 9, colors.orange)
    gfx.line(80, 60, p.x * 160, p.y * 120, colors.white)
  end
end
