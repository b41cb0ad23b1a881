// The places that the script does not fill are transparent.
extern vec4 colors[64];

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec4 pixel = Texel(tex, uv) * color;
    vec3 best = pixel.rgb;
    number least = 100.0;
    for (int i = 0; i < 64 && colors[i].a > 0.0; i++) {
        vec3 difference = colors[i].rgb - pixel.rgb;
        // The eye is keenest on green.
        number far = dot(difference * difference, vec3(0.3, 0.59, 0.11));
        if (far < least) {
            least = far;
            best = colors[i].rgb;
        }
    }
    return vec4(best, pixel.a);
}
