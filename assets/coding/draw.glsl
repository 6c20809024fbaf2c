float depth[HEIGHT][WIDTH];

void begin() {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            depth[y][x] = -1e30;
}

float area(vec2 a, vec2 b, vec2 c) {
    vec2 u = b - a, w = c - a;
    return u.x * w.y - u.y * w.x;
}

void triangle(Vertex A, Vertex B, Vertex C) {
    vec2 a = vec2(A.x, A.y), b = vec2(B.x, B.y), c = vec2(C.x, C.y);
    if (area(a, b, c) == 0.0) return;
    ivec2 low = ivec2(max(min(a, min(b, c)), 0.0));
    ivec2 high = min(ivec2(max(a, max(b, c))), ivec2(WIDTH, HEIGHT) - 1);
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            vec2 p = vec2(x, y) + 0.5;
            vec3 k = vec3(area(p, b, c), area(a, p, c), area(a, b, p));
            k /= area(a, b, c);
            float z = dot(k, vec3(A.z, B.z, C.z));
            if (min(k.x, min(k.y, k.z)) >= 0.0 && z > depth[y][x]) {
                depth[y][x] = z;
                plot(x, y, shade(x, y));
            }
        }
    }
}

void draw() {
    for (int i = 2; i < count; i++) triangle(v[0], v[i - 1], v[i]);
}
