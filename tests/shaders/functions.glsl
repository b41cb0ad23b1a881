vec4 effect(vec4 color, Image tex, vec2 uv, vec2 screen) {
    float x = uv.x * 2.0 - 1.0;
    vec3 v = normalize(vec3(x, 0.5, 1.0));
    float row = floor(uv.y * 8.0);
    vec3 result;
    if (row == 0.0) result = vec3(asin(x), acos(x) - 1.5, atan(x * 3.0)) / 1.6;
    else if (row == 1.0) result = vec3(exp(x) / 3.0, log(x + 2.0), tan(x) / 2.0);
    else if (row == 2.0) result = reflect(v, vec3(0.0, 0.6, 0.8));
    else if (row == 3.0) result = refract(v, vec3(0.0, 0.0, -1.0), 0.8);
    else if (row == 4.0) result = cross(v, vec3(0.0, 1.0, 0.0)).zyx;
    else if (row == 5.0) result = vec3(sign(x), ceil(x * 3.0) / 3.0, step(0.3, abs(x)));
    else if (row == 6.0) result = vec3(inversesqrt(x + 2.0), degrees(x) / 60.0, exp2(x) - 1.0);
    else result = vec3(any(lessThan(v.xy, vec2(0.0))), all(not(equal(v, vec3(0.5)))), mod(x, -0.3));
    return vec4(result * 0.5 + 0.5, 1.0);
}
