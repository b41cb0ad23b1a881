#pragma language glsl3
// Statements, calls and the order of effects. Each SHOW is a stripe.
#define SHOW(value) if (int(screen.x) / 3 == count++) shown = vec3(value);
int calls = 0;
float shared_value = 0.1;

float first(float);
float second(const in highp float x);
float never_defined(float x);
float first(float x) { return second(x) * 0.5; }
float second(const in highp float x) { return x + 0.2; }
float one(void) { return 1.0; }
float pick(float x) { return 0.1; }
float pick(int x) { return 0.3; }
float pick(vec2 x) { return 0.5; }
vec3 pow(vec3 x, float y) { return x * y; }
bool counted(bool result) { calls++; return result; }
void bump() { calls += 2; }
void split(vec3 whole, out float head, inout vec2 tail) { head = whole.x; tail += whole.yz; }
void apart(inout float x) { x += 0.2; shared_value = 0.9; x += 0.2; }
void whole(out int x) { x = 1; }
float sum(float values[3]) { float total = 0.0; for (int i = 0; i < values.length(); ++i) total += values[i]; return total; }
float[2] ends(float x) { return float[2](x, 1.0 - x); }
float early(float x) { if (x < 0.5) return 0.2; else return 0.8; bump(); }
float search(float x) {
    for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++) if (float(i * 4 + j) > x * 16.0) return float(j) / 4.0;
    return 1.0;
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    int count = 0, row = int(screen.y) / 8;
    vec3 shown = vec3(uv, 0.0);
    SHOW(first(uv.y) * one()) SHOW(vec3(pick(1.0), pick(1), pick(ivec2(1)))) SHOW(pow(vec3(0.4), 2))
    bool skipped = row > 3 && counted(true) || counted(row == 1) ^^ false;
    SHOW(vec3(calls * 0.3, skipped, 0))
    row > 2 ? bump() : bump(), bump();
    SHOW(calls * 0.1)

    vec4 parts = vec4(0.1);
    split(vec3(0.3, 0.4, 0.5), parts.w, parts.yx);
    SHOW(parts.xyw)
    float list[3] = float[](0.1, 0.2, 0.3), converted;
    int at = 0;
    list[at++] += 0.25;
    split(vec3(0.15), list[at++], parts.xy);
    SHOW(vec3(list[0], list[1], at * 0.2)) SHOW(sum(list)) SHOW(ends(uv.y)[row & 1])
    float own = 0.1;
    apart(own);
    whole(converted);
    SHOW(vec3(own, shared_value, converted)) SHOW(early(uv.y)) SHOW(search(uv.y))

    int rounds = 0, odd = 0;
    do { if (++rounds % 2 == 0) continue; odd++; } while (rounds < row);
    do { odd++; break; } while (true);
    SHOW(vec3(rounds, odd, 0) * 0.1)
    while (bool goes_on = rounds > 2) rounds -= 2;
    for (int i = 0, j = 6; i < j; i++, j--) { float fresh = 0.5; fresh += 0.5; rounds += int(fresh); }
    for (;;) { if (rounds-- < 5) break; }
    SHOW(rounds * 0.2)

    const int TWO = 2;
    float cased = 0.0;
    for (int i = 0; i < 2; i++) {
        switch (row) {
            case 0: cased += 0.1;
            case 1: { cased += 0.1; break; }
            default: cased += 0.05;
            case TWO: case TWO + 1: if (i == 0) continue; cased += 0.3; break;
            case 5: switch (uint(i)) { case 1u: cased = 0.7; }
        }
        cased += 0.02;
    }
    SHOW(cased)

    float x = 0.2, length = length(uv), sample = 0.3;
    { float x = x + 0.3; SHOW(x) }
    struct Local { float x; };
    Local a = Local(x), b = a;
    b.x = x = sample;
    SHOW(vec3(a.x, b.x, length))
    for (int i = 0; row == 7 && screen.x > 80.0; i++) if (i > 2) discard;
    return vec4(shown, 1.0);
}
