local play = {}
function play:tick(world) return world end
function init() scene.replace(play) return {} end
