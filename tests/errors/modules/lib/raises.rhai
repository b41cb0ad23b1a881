const SPEED = 3;
camera::jump(SPEED, 0);
