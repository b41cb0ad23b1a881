extern vec3 shade = vec3(1.0, 0.5, 0.25);
extern number amount = .75;

vec4 effect(vec4 color, Image texture, vec2 texture_coords, vec2 screen_coords) {
    vec4 pixel = Texel(texture, texture_coords);
    number gray = dot(pixel.rgb, vec3(0.299, 0.587, 0.114));
    pixel.rgb = mix(pixel.rgb, gray * shade, amount);
    return pixel * color;
}
