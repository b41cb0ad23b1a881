const SPEED = 3;
const = 4;
