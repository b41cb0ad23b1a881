function vec2() return "my vec2" end
function type() return "my type" end
math = { floor = function() return "my floor" end }

function progress() return stage + settings.level end
