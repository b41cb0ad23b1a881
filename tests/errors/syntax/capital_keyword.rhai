fn init() {
    Let x = 1;
    x
}
