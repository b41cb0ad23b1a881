// The tests find a line by the word after its `@`.
const config = #{ width: 64, height: 48 }; // @first

fn init() {
    #{ n: 0, score: 0, hero: #{ hp: 80 }, enemies: [#{ id: 7, hp: 3 }, #{ id: 9, hp: 4 }] } // @init
}

fn doubled(x) {
    let twice = x * 2; // @twice
    twice // @result
}

fn tick(world, dt) {
    let n = world.n + 1; // @count
    let gain = doubled(n); // @call
    let hp = world.hero.hp; // @after
    if n % 10 == 0 { // @if
        hp = hp / 2; // @halve
    }
    if input::pressed("space") { // @pressed
        print("jump at " + n); // @print
    }
    world + #{ n: n, score: world.score + gain, hero: #{ hp: hp } } // @return
}

fn draw(world) {
    gfx::rect(8, 8, 16, 16, colors::red); // @draw
}
