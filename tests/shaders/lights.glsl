struct Light { vec2 at; vec3 color; float reach; };

void shine(inout vec3 total, Light light, vec2 at) {
    total += light.color * pow(max(1.0 - distance(at, light.at) / light.reach, 0.0), 1.5);
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    Light lights[2];
    lights[0] = Light(vec2(20, 20), vec3(1, 0.8, 0.2), 60.0);
    lights[1] = Light(vec2(80, 50), vec3(0.2, 0.4, 1), 45.0);
    vec3 total = vec3(0.1);
    for (int i = 0; i < 2; i++) shine(total, lights[i], screen);
    total += lights[screen.y < 8.0 ? 0 : 1].color * 0.1;
    return Texel(tex, uv) * vec4(total, 1.0);
}
