local speed = 3
camera.jump(speed, 0)
