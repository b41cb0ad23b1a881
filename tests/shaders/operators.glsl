#pragma language glsl3
// Operators and constructors on every type, and the rarer built-in functions. Each SHOW is a stripe.
#define SHOW(value) if (int(screen.x) == count++) shown = vec3(value);
struct Pair { vec2 at; int list[2]; };

vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    int count = 0, row = int(screen.y) / 8;
    float t = uv.y;
    vec3 shown = vec3(uv, 0.0), v = vec3(t, 0.3, 0.6);
    mat2 m = mat2(vec4(t, 0.2, 0.3, 0.9));
    mat3 big = mat3(m);
    mat2x3 tall = mat2x3(v, 0.1, v.zy);
    bvec3 low = lessThan(v, vec3(0.5));
    ivec3 whole = ivec3(row, 5, 7);
    uvec3 bits = uvec3(whole);

    SHOW(vec4(m)) SHOW(big[2]) SHOW(vec4(mat2(big))) SHOW(tall * v.xy) SHOW(vec3(v * tall, 0)) SHOW(float(m))
    SHOW((tall * m)[1]) SHOW(transpose(tall)[2].xyx) SHOW(vec4(-m + 1.0)) SHOW(vec4(0.1 / (m + m + 0.1))) SHOW(vec4(2 * m - m / 2.0))
    SHOW(vec4(matrixCompMult(m, m))) SHOW(outerProduct(v, v.xy)[1]) SHOW(determinant(m)) SHOW(inverse(big + mat3(1))[0])
    SHOW(low) SHOW(not(low)) SHOW(float(low)) SHOW(t > 0.5) SHOW(vec3(any(low), all(low), bool(row))) SHOW(ivec3(low))
    SHOW(mix(v, vec3(0.9), low)) SHOW(mix(0.1, 0.8, t > 0.5)) SHOW(equal(low, bvec3(true))) SHOW(notEqual(whole, ivec3(5)))
    SHOW(whole % 3 * 0.3) SHOW((whole << 2 >> 1 | 1 ^ row & 6) * 0.05) SHOW((~whole & 7) / 8.0) SHOW((-bits >> 29u) / 8.0)
    SHOW(20 / (whole + 1) * 0.05) SHOW(clamp(whole, 2, 6) * 0.1) SHOW(max(bits, 4u) * 0.1) SHOW(abs(whole - 6) * sign(row) * 0.1)
    SHOW(min(row, 0.5)) SHOW(step(0.5, v)) SHOW(smoothstep(0, 1, v)) SHOW(mod(v * -5, 0.7)) SHOW(pow(t, 2))

    Pair a = Pair(vec2(0.5), int[](1, row)), b = Pair(vec2(0.5), int[2](1, 3));
    SHOW(vec3(a == b, a.list != b.list, m == mat2(m[0], m[1]))) SHOW((row > 3 ? a : b).list[1] * 0.1) SHOW(v == v.xyz)
    SHOW(row > 3 ? 1 : 0.25) SHOW(row < 2 ? 0.1 : row < 5 ? 0.5 : 0.9) SHOW((t, 0.4)) SHOW(+t - -0.1)

    vec4 w = vec4(0.1, 0.2, 0.3, 0.4);
    w.zyx.xy = vec2(0.7, t);
    w.wx *= 2.0;
    w.yzw[row % 3] = 0.05;
    SHOW(w.stp) SHOW(w[row & 3])
    m[row & 1].y = 0.6;
    m *= m;
    v.xy *= m;
    v--;
    ++v;
    SHOW(v) SHOW(m[1][row & 1])

    vec3 floors, fractions = modf(v * 3.0, floors);
    SHOW(fractions) SHOW(floors / 3.0) SHOW(vec3(dot(t, 0.5), normalize(t - 0.51), length(-t)))
    SHOW(vec3(reflect(-t, 1.0), faceforward(0.5, t - 0.51, 1.0), -refract(-t, 1.0, 0.5))) SHOW(distance(t, 1))
    SHOW(refract(normalize(vec3(t, -1, 0)), vec3(0, 1, 0), 0.7) * 0.5 + 0.5) SHOW(cross(v, vec3(0, 0, 1)) + 0.5)
    SHOW(vec3(round(t * 3.1), roundEven(2.5), trunc(t * 3.1)) / 3.0) SHOW(vec3(sinh(t), cosh(t) - 1.0, tanh(t)))
    SHOW(vec3(asinh(t), acosh(1.0 + t), atanh(t * 0.5))) SHOW(vec3(isinf(1.0 / (color.r - 1.0)), isnan(t), 0))
    SHOW(intBitsToFloat(floatBitsToInt(t) - (1 << 23))) SHOW(uintBitsToFloat(floatBitsToUint(v) & 0xFFE00000u))
    SHOW(vec3(dFdx(uv).x, fwidth(t), 0) * 30.0)

    SHOW(texture(tex, uv, 0.0)) SHOW(textureLod(tex, uv, 0)) SHOW(textureOffset(tex, uv, ivec2(7, -5)))
    SHOW(textureProj(tex, vec3(uv, 2.0))) SHOW(textureGrad(tex, uv, vec2(0), vec2(0)))
    SHOW(texelFetchOffset(tex, ivec2(row), 0, ivec2(3)))
    return vec4(shown, 1.0);
}
