const int MOST = 24;

vec2 squared(vec2 z) { return vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y); }

int escape(vec2 c, out float reach) {
    vec2 z = vec2(0.0);
    int count = 0;
    reach = 0.0;
    while (true) {
        z = squared(z) + c;
        if (++count == MOST) break;
        if (dot(z, z) < 4.0) continue;
        reach = length(z);
        return count;
    }
    return 0;
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    float reach;
    int count = escape(uv * vec2(3.0, 2.0) - vec2(2.0, 1.0), reach);
    return vec4(float(count) / float(MOST), count > 4 ? 1.0 : 0.0, log2(reach + 1.0) / 3.0, 1.0);
}
