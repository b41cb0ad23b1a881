const SPEED = 3;
