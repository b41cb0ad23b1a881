# Generated from gamehost's description of its API. Do not edit.
base: luau
globals:
  os.clock:
    args: []
  os.time:
    args: []
  require:
    args:
      - type: string
  load:
    any: true
  loadstring:
    any: true
  bit:
    any: true
  getfenv:
    removed: true
  setfenv:
    removed: true
  gcinfo:
    removed: true
  newproxy:
    removed: true
  vector:
    removed: true
  os.date:
    removed: true
  os.difftime:
    removed: true
  io.lines:
    removed: true
  io.open:
    removed: true
  io.read:
    removed: true
  io.write:
    removed: true
  vector.create:
    removed: true
  config:
    property: full-write
  config.*:
    any: true
  init:
    any: true
  tick:
    any: true
  draw:
    any: true
  on_key:
    any: true
  on_action:
    any: true
  on_text:
    any: true
  on_message:
    any: true
  on_menu:
    any: true
  on_join:
    any: true
  on_leave:
    any: true
  on_reload:
    any: true
  on_quit:
    any: true
  stop_when:
    any: true
  check_world:
    any: true
  post_draw:
    any: true
  colors.lightgray:
    property: read-only
  colors.gray:
    property: read-only
  colors.darkgray:
    property: read-only
  colors.yellow:
    property: read-only
  colors.gold:
    property: read-only
  colors.orange:
    property: read-only
  colors.pink:
    property: read-only
  colors.red:
    property: read-only
  colors.maroon:
    property: read-only
  colors.green:
    property: read-only
  colors.lime:
    property: read-only
  colors.darkgreen:
    property: read-only
  colors.skyblue:
    property: read-only
  colors.blue:
    property: read-only
  colors.darkblue:
    property: read-only
  colors.purple:
    property: read-only
  colors.violet:
    property: read-only
  colors.darkpurple:
    property: read-only
  colors.beige:
    property: read-only
  colors.brown:
    property: read-only
  colors.darkbrown:
    property: read-only
  colors.white:
    property: read-only
  colors.black:
    property: read-only
  colors.blank:
    property: read-only
  colors.magenta:
    property: read-only
  colors.raywhite:
    property: read-only
  vec2:
    args:
      - type: number
      - type: number
  vec.length:
    args:
      - type: any
  vec.distance:
    args:
      - type: any
      - type: any
  vec.normalize:
    args:
      - type: any
  vec.dot:
    args:
      - type: any
      - type: any
  vec.angle:
    args:
      - type: any
  vec.rotate:
    args:
      - type: any
      - type: number
  lerp:
    args:
      - type: any
      - type: any
      - type: number
  clamp:
    args:
      - type: number
      - type: number
      - type: number
  rgb:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
        required: false
  colors.alpha:
    args:
      - type: any
      - type: number
  colors.mix:
    args:
      - type: any
      - type: any
      - type: number
  with:
    args:
      - type: any
      - type: table
  without:
    args:
      - type: table
      - type: any
  with_in:
    args:
      - type: any
      - type: table
      - type: any
  thaw:
    args:
      - type: any
      - type: number
        required: false
  blend:
    args:
      - type: any
      - type: any
      - type: number
  list.map:
    args:
      - type: table
      - type: function
  list.filter:
    args:
      - type: table
      - type: function
  list.find:
    args:
      - type: table
      - type: function
  list.joined:
    args:
      - type: table
      - type: table
  list.fold:
    args:
      - type: table
      - type: any
      - type: function
  list.range:
    args:
      - type: number
      - type: number
        required: false
      - type: number
        required: false
  list.appended:
    args:
      - type: table
      - type: any
  list.removed:
    args:
      - type: table
      - type: number
  list.sorted_by:
    args:
      - type: table
      - type: function
  gfx.clear:
    args:
      - type: any
  gfx.rect:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
      - type: table
        required: false
  gfx.rect_outline:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
      - type: number
        required: false
      - type: table
        required: false
  gfx.circle:
    args:
      - type: number
      - type: number
      - type: number
      - type: any
  gfx.circle_outline:
    args:
      - type: number
      - type: number
      - type: number
      - type: any
      - type: number
        required: false
  gfx.ellipse:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
  gfx.ellipse_outline:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
      - type: number
        required: false
  gfx.pie:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
  gfx.arc:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
      - type: number
        required: false
  gfx.line:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
      - type: number
        required: false
  gfx.polygon:
    args:
      - type: table
      - type: any
  gfx.polygon_outline:
    args:
      - type: table
      - type: any
      - type: number
        required: false
  gfx.polyline:
    args:
      - type: table
      - type: any
      - type: number
        required: false
  gfx.gradient:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
      - type: any
      - type: any
      - type: string
        required: false
  gfx.mesh:
    args:
      - type: table
      - type: string
        required: false
  gfx.text:
    args:
      - type: any
      - type: number
      - type: number
      - type: number
      - type: any
      - type: table
        required: false
  gfx.text_size:
    args:
      - type: any
      - type: number
      - type: table
        required: false
  gfx.sprite:
    args:
      - type: string
      - type: number
      - type: number
      - type: table
        required: false
  gfx.sprites:
    args:
      - type: string
      - type: table
      - type: table
        required: false
  gfx.pixels:
    args:
      - type: table
      - type: number
      - type: number
      - type: any
        required: false
  assets.image_size:
    args:
      - type: string
  assets.anim_length:
    args:
      - type: string
      - type: string
        required: false
  assets.slices:
    args:
      - type: string
      - type: number
        required: false
  gfx.size:
    args: []
  gfx.push:
    args: []
  gfx.pop:
    args: []
  gfx.translate:
    args:
      - type: number
      - type: number
  gfx.rotate:
    args:
      - type: number
  gfx.scale:
    args:
      - type: number
      - type: number
        required: false
  gfx.clip:
    args:
      - type: number
      - type: number
      - type: number
      - type: number
  gfx.mode:
    args:
      - type: string
  gfx.screen:
    args: []
  gfx.camera:
    args:
      - type: number
        required: false
      - type: table
        required: false
  gfx.depth:
    args:
      - type: number
  gfx.layer:
    args:
      - type: table
        required: false
  gfx.light:
    args:
      - type: number
      - type: number
      - type: number
      - type: any
      - type: any
        required: false
  gfx.shader:
    args:
      - type: string
        required: false
      - type: table
        required: false
  input.down:
    args:
      - type: string
      - type: number
        required: false
  input.pressed:
    args:
      - type: string
      - type: number
        required: false
  input.released:
    args:
      - type: string
      - type: number
        required: false
  input.repeated:
    args:
      - type: string
      - type: number
        required: false
      - type: number
        required: false
      - type: number
        required: false
  input.last_pressed:
    args:
      - type: number
        required: false
  input.bind:
    args:
      - type: string
      - type: any
      - type: number
        required: false
  input.bindings:
    args:
      - type: string
      - type: number
        required: false
  input.label:
    args:
      - type: string
      - type: number
        required: false
  input.vector:
    args:
      - type: string
      - type: string
      - type: string
      - type: string
      - type: number
        required: false
  input.axis:
    args:
      - type: string
      - type: number
        required: false
  input.mouse:
    args:
      - type: number
        required: false
  input.touches:
    args:
      - type: number
        required: false
  input.touches_pressed:
    args:
      - type: number
        required: false
  input.touches_released:
    args:
      - type: number
        required: false
  input.wheel:
    args:
      - type: number
        required: false
  input.rumble:
    args:
      - type: number
      - type: number
      - type: number
        required: false
  players.list:
    args: []
  players.name:
    args:
      - type: number
  players.here:
    args: []
  players.ping:
    args:
      - type: number
  ui.update:
    args:
      - type: table
      - type: number
        required: false
  ui.draw:
    args:
      - type: table
  ui.size:
    args:
      - type: table
  ui.box:
    args:
      - type: table
      - type: any
        required: false
      - type: any
        required: false
  ui.focused:
    args:
      - type: table
  ui.focus:
    args:
      - type: table
      - type: any
      - type: any
        required: false
  scene.replace:
    args:
      - type: any
      - type: any
        required: false
      - type: table
        required: false
  scene.push:
    args:
      - type: any
      - type: any
        required: false
      - type: table
        required: false
  scene.pop:
    args:
      - type: any
        required: false
      - type: table
        required: false
  scene.current:
    args: []
  clock.ticks:
    args: []
  clock.seconds:
    args: []
  clock.dt:
    args: []
  clock.rate:
    args: []
  clock.set_rate:
    args:
      - type: number
  clock.scale:
    args: []
  clock.set_scale:
    args:
      - type: number
  clock.reset:
    args: []
  clock.set_paused:
    args:
      - type: bool
  clock.paused:
    args: []
  rand.float:
    args: []
  rand.range:
    args:
      - type: number
      - type: number
  rand.int:
    args:
      - type: number
      - type: number
  rand.chance:
    args:
      - type: number
  rand.pick:
    args:
      - type: table
  rand.shuffled:
    args:
      - type: table
  rand.seed:
    args:
      - type: number
  noise.at:
    args:
      - type: number
      - type: any
        required: false
      - type: any
        required: false
      - type: table
        required: false
  timer.after:
    args:
      - type: number
      - type: any
      - type: any
        required: false
  timer.every:
    args:
      - type: number
      - type: any
      - type: any
        required: false
  timer.cancel:
    args:
      - type: number
  timer.cancel_all:
    args: []
  timer.remaining:
    args:
      - type: number
  systems.attach:
    args:
      - type: any
      - type: any
        required: false
  systems.detach:
    args:
      - type: number
  tween.to:
    args:
      - type: table
      - type: any
      - type: number
      - type: table
        required: false
  tween.cancel:
    args:
      - type: number
  tween.cancel_all:
    args: []
  sequence.start:
    args:
      - type: table
      - type: table
        required: false
  sequence.cancel:
    args:
      - type: number
  sequence.cancel_all:
    args: []
  sequence.running:
    args:
      - type: number
  sequence.finish:
    args:
      - type: number
  camera.select:
    args:
      - type: number
        required: false
  camera.follow:
    args:
      - type: number
      - type: number
      - type: number
        required: false
  camera.jump:
    args:
      - type: number
      - type: number
  camera.bounds:
    args:
      - type: number
        required: false
      - type: number
        required: false
      - type: number
        required: false
      - type: number
        required: false
  camera.zoom:
    args:
      - type: number
      - type: number
        required: false
  camera.shake:
    args:
      - type: number
      - type: number
  camera.position:
    args: []
  camera.to_world:
    args:
      - type: any
      - type: number
        required: false
  camera.to_screen:
    args:
      - type: any
      - type: number
        required: false
  fx.flash:
    args:
      - type: any
      - type: number
  fx.fade_to:
    args:
      - type: any
      - type: number
      - type: number
  fx.swap:
    args:
      - type: any
      - type: any
  fx.cycle:
    args:
      - type: table
      - type: number
  fx.clear:
    args: []
  fx.emit:
    args:
      - type: number
      - type: number
      - type: table
        required: false
  gfx.particles:
    args:
      - type: string
        required: false
  app.restart:
    args:
      - type: any
        required: false
  app.quit:
    args: []
  app.send:
    args:
      - type: any
  app.set_fps:
    args:
      - type: number
  app.set_fullscreen:
    args:
      - type: bool
  app.show_cursor:
    args:
      - type: bool
  app.pause_menu:
    args: []
  app.host:
    args: []
  app.join:
    args:
      - type: string
  app.leave:
    args:
      - type: number
        required: false
  app.room:
    args: []
  sound.play:
    args:
      - type: any
      - type: table
        required: false
  sound.recipe:
    args:
      - type: any
  sound.set:
    args:
      - type: number
      - type: table
  sound.stop:
    args:
      - type: number
  sound.music:
    args:
      - type: any
      - type: table
        required: false
  sound.beat:
    args: []
  sound.pause_music:
    args:
      - type: bool
  sound.stop_music:
    args:
      - type: number
        required: false
  sound.tone:
    args:
      - type: number
      - type: number
      - type: string
        required: false
      - type: table
        required: false
  sound.volume:
    args:
      - type: number
      - type: string
        required: false
  sound.filter:
    args:
      - type: string
      - type: table
        required: false
  assets.json:
    args:
      - type: string
  assets.csv:
    args:
      - type: string
  assets.text:
    args:
      - type: string
  save.write:
    args:
      - type: string
      - type: any
      - type: number
        required: false
  save.read:
    args:
      - type: string
      - type: any
        required: false
      - type: number
        required: false
  collide.overlaps:
    args:
      - type: table
      - type: table
  collide.contains:
    args:
      - type: table
      - type: any
  collide.circle_box:
    args:
      - type: any
      - type: number
      - type: table
  collide.circles:
    args:
      - type: any
      - type: number
      - type: any
      - type: number
  collide.pairs:
    args:
      - type: table
      - type: table
        required: false
  collide.move:
    args:
      - type: table
      - type: any
      - type: any
  collide.raycast:
    args:
      - type: any
      - type: any
      - type: any
  collide.visible:
    args:
      - type: any
      - type: number
      - type: any
  physics.step:
    args:
      - type: table
  physics.impulse:
    args:
      - type: table
      - type: any
      - type: any
        required: false
  physics.mass:
    args:
      - type: table
  physics.raycast:
    args:
      - type: table
      - type: any
      - type: any
  physics.shapecast:
    args:
      - type: table
      - type: table
      - type: any
      - type: any
  physics.query:
    args:
      - type: table
      - type: any
  physics.from_object:
    args:
      - type: table
  gfx.physics:
    args:
      - type: table
  assets.map:
    args:
      - type: string
      - type: any
        required: false
  gfx.map:
    args:
      - type: any
      - type: table
        required: false
  tiles.at:
    args:
      - type: table
      - type: any
  tiles.center:
    args:
      - type: table
      - type: any
  tiles.set:
    args:
      - type: table
      - type: any
      - type: number
        required: false
  tiles.find:
    args:
      - type: table
      - type: table
        required: false
  tiles.properties:
    args:
      - type: table
      - type: number
        required: false
  grid.make:
    args:
      - type: number
      - type: number
      - type: any
  grid.parse:
    args:
      - type: table
  grid.get:
    args:
      - type: table
      - type: number
      - type: number
  grid.set:
    args:
      - type: table
      - type: number
      - type: number
      - type: any
  grid.inside:
    args:
      - type: table
      - type: number
      - type: number
  grid.neighbors:
    args:
      - type: table
      - type: number
      - type: number
      - type: table
        required: false
  grid.path:
    args:
      - type: table
      - type: any
      - type: any
      - type: table
        required: false
  ease.linear:
    args:
      - type: number
  ease.sine_in:
    args:
      - type: number
  ease.sine_out:
    args:
      - type: number
  ease.sine_in_out:
    args:
      - type: number
  ease.quad_in:
    args:
      - type: number
  ease.quad_out:
    args:
      - type: number
  ease.quad_in_out:
    args:
      - type: number
  ease.cubic_in:
    args:
      - type: number
  ease.cubic_out:
    args:
      - type: number
  ease.cubic_in_out:
    args:
      - type: number
  ease.quart_in:
    args:
      - type: number
  ease.quart_out:
    args:
      - type: number
  ease.quart_in_out:
    args:
      - type: number
  ease.quint_in:
    args:
      - type: number
  ease.quint_out:
    args:
      - type: number
  ease.quint_in_out:
    args:
      - type: number
  ease.expo_in:
    args:
      - type: number
  ease.expo_out:
    args:
      - type: number
  ease.expo_in_out:
    args:
      - type: number
  ease.circ_in:
    args:
      - type: number
  ease.circ_out:
    args:
      - type: number
  ease.circ_in_out:
    args:
      - type: number
  ease.back_in:
    args:
      - type: number
  ease.back_out:
    args:
      - type: number
  ease.back_in_out:
    args:
      - type: number
  ease.elastic_in:
    args:
      - type: number
  ease.elastic_out:
    args:
      - type: number
  ease.elastic_in_out:
    args:
      - type: number
  ease.bounce_in:
    args:
      - type: number
  ease.bounce_out:
    args:
      - type: number
  ease.bounce_in_out:
    args:
      - type: number
  test:
    args:
      - type: string
      - type: function
  sim.load:
    args:
      - type: string
      - type: table
        required: false
  expect.eq:
    args:
      - type: any
      - type: any
      - type: string
        required: false
  expect.near:
    args:
      - type: any
      - type: any
      - type: number
        required: false
      - type: string
        required: false
  expect.truthy:
    args:
      - type: any
      - type: string
        required: false
  expect.frame:
    args:
      - type: any
      - type: string
  expect.fails:
    args:
      - type: function
      - type: string
        required: false
