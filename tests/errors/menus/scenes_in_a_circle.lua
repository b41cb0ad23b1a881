local a, b = {}, {}
function a.enter(world) scene.replace(b) return world end
function b.enter(world) scene.replace(a) return world end
function init() scene.replace(a) return {} end
