fn init() {
    #{
        cost : 1 2
    }
}
