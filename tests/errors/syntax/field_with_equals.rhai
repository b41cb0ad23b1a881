fn init() {
    #{ x = 1 }
}
