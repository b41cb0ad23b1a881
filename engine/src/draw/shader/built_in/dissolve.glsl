extern number amount = 0.5;
extern number grain = 4.0;
extern vec4 edge = vec4(0.0);

// In integers, since the usual trick with `sin` differs from one GPU to the next.
number random(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell));
    uint bits = whole.x * 1597334677u + whole.y * 3812015801u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    return number((bits ^ (bits >> 13u)) & 65535u) / 65536.0;
}

number noise(vec2 at) {
    vec2 cell = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - cell);
    number above = mix(random(cell), random(cell + vec2(1.0, 0.0)), share.x);
    number below = mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), share.x);
    return mix(above, below, share.y);
}

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 size = vec2(textureSize(tex, 0));
    // The holes move with an image. A shape or text has no place of its own.
    vec2 pixel = floor(size.x * size.y > 1.0 ? uv * size : screen);
    number left = noise(pixel / grain) - (amount * 1.1 - 0.1);
    vec4 own = Texel(tex, uv) * color;
    return vec4(mix(own.rgb, edge.rgb, left < 0.1 ? edge.a : 0.0), left < 0.0 ? 0.0 : own.a);
}
