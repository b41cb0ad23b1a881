fn init() {
    scene::replace("play");
    #{}
}
