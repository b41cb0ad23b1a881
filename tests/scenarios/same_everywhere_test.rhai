// `**` and `catch` are rewritten before Rhai sees them, and must mean what they did.

test("a power binds and fails as Rhai's own does", || {
    let two = 2;
    expect::eq([two ** 3 ** 2, -two ** 2, 3 * two ** 2 + 1, two ** -1.0, 4.0 ** 0.5], [512, 4, 13, 0.5, 2.0]);
    expect::eq([type_of(two ** 2), type_of(two ** 2.0), type_of(2.0 ** two)], ["i64", "f64", "f64"]);
    expect::fails(|| two ** 64, "overflow");
    expect::fails(|| two ** -1, "negative");
    expect::fails(|| "a" ** 2, "**");

    let world = #{ n: [3] };
    world.n[0] **= 1 + 1;
    expect::eq(world.n, [9]);
});

test("text and comments keep their stars", || {
    /** not ** this */
    expect::eq(["a ** b".len(), `** ${2 ** 3} ${#{ a: `${2 ** 2}**` }.a} **`], [6, "*" + "* 8 4*" + "* *" + "*"]);
});

test("what is thrown is what is caught", || {
    for thrown in [1, "text", (), #{ message: 5 }, [1]] {
        let caught = "nothing";
        try { throw thrown; } catch (error) { caught = error; }
        expect::eq(caught, thrown);
    }
    expect::fails(|| { try { throw "again"; } catch (error) { throw; } }, "again");
});

test("every NaN has the same bytes", || {
    for nan in [0.0 / 0.0, -(0.0 / 0.0), sqrt(-1.0)] {
        let bytes = blob(8);
        bytes.write_be(0, 8, nan);
        expect::eq(bytes.to_array(), [127, 248, 0, 0, 0, 0, 0, 0]);
    }
});

test("two closures have two names", || {
    let f = |x| x;
    let g = |x| x + 1;
    expect::truthy(f.name != g.name);
    expect::eq(`${f}`, "Fn(anon$)");
});

test("noise has known answers", || {
    expect::eq(noise::at(0), -0.35035810622929126);
    expect::eq(noise::at(-0.3, 7.25), 0.4349442585957971);
    expect::eq(noise::at(1.5, -2.5, 3.125), 0.4036282636425428);
    expect::eq(noise::at(0.1, #{ seed: -7, octaves: 1 }), -0.3042431160988462);
    expect::eq(noise::at(12.3, 4.56, #{ seed: 42, octaves: 5 }), -0.2132951774212163);
    expect::eq(noise::at(1000000000000.5, -4.0e15, 3, #{ seed: 1, octaves: 16 }), 0.13185211695112165);
    expect::eq(noise::at(1.0e300, -1.7e308, #{ seed: 2, octaves: 16 }), 0.02562482974402531);
});
