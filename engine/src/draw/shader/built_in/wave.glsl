extern number amplitude = 3.0;
extern number wavelength = 48.0;
extern number speed = 1.0;
extern number time;

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    vec2 size = vec2(textureSize(tex, 0));
    number turns = uv.y * size.y / wavelength + fract(time * speed);
    return Texel(tex, uv + vec2(sin(turns * 6.2831853) * amplitude / size.x, 0.0)) * color;
}
