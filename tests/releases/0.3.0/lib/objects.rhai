// One of each thing that a world could not hold before.

fn purse(coins) { |more| { coins += more; coins } }
fn times(a, b) { a * b }

fn make() {
    let hero = #{ name: "Ada", x: 0, pet: #{ legs: 4 } };
    let name = hero.name;
    let lacks = |key| `${name} has no ${key}`;
    #{
        hero: hero,
        purse: purse(5),
        defaults: |key| `${call(lacks, key)}!`,
        curried: (|a, b| times(a, b)).curry(7),
        odd: [9007199254740993, 1.0 / 0.0],
    }
}

fn step(own) {
    own.hero.x += 2;
    own.coins = call(own.purse, call(own.curried, 1));
    own
}

// Each answer needs a closure to run.
fn used(own) {
    let own = step(own);
    #{ x: own.hero.x, coins: own.coins, "default": call(own.defaults, "hat"), odd: own.odd[0] % 10 }
}

fn chain(length) {
    let link = #{};
    for i in 1..length { link = #{ next: link }; }
    link
}

fn length(link) {
    let length = 0;
    while link != () {
        link = link.get("next");
        length += 1;
    }
    length
}
