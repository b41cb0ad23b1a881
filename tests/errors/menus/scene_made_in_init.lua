function init()
  scene.replace({ draw = function() end })
  return {}
end
