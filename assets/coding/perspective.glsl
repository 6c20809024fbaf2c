float area(vec2 a, vec2 b, vec2 c) {
    vec2 u = b - a, w = c - a;
    return u.x * w.y - u.y * w.x;
}

vec3 weights(int x, int y) {
    vec2 p = vec2(x, y) + 0.5;
    vec2 a = vec2(v[0].x, v[0].y);
    vec2 b = vec2(v[1].x, v[1].y);
    vec2 c = vec2(v[2].x, v[2].y);
    vec3 areas = vec3(area(p, b, c), area(a, p, c), area(a, b, p));
    return areas / area(a, b, c);
}

void draw() {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            vec3 k = weights(x, y);
            if (min(k.x, min(k.y, k.z)) < 0.0) continue;
            //<
            «k /= vec3(v[0].w, v[1].w, v[2].w);|»
            vec2 uv = k.x * v[0].uv + k.y * v[1].uv + k.z * v[2].uv;
            «uv /= k.x + k.y + k.z;|»
            plot(x, y, shade(x, y, uv));
            //>
        }
    }
}
