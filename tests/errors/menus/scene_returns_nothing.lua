local play = {}
function play.enter() print("entered") end
function init() scene.replace(play) return {} end
