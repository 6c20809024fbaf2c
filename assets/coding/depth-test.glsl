float depth[HEIGHT][WIDTH];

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

void begin() {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            depth[y][x] = «-1e30|0.0»;
}

void draw() {
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            vec3 k = weights(x, y);
            if (min(k.x, min(k.y, k.z)) < 0.0) continue;
            //<
            float z = dot(k, vec3(v[0].z, v[1].z, v[2].z));
            if («z > depth[y][x]|true») {
                «depth[y][x] = z;|»
                plot(x, y, shade(x, y));
            }
            //>
        }
    }
}
