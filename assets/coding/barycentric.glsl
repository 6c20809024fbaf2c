float area(vec2 a, vec2 b, vec2 c) {
    vec2 u = b - a, w = c - a;
    return u.x * w.y - u.y * w.x;
}

void draw() {
    vec2 a = vec2(v[0].x, v[0].y);
    vec2 b = vec2(v[1].x, v[1].y);
    vec2 c = vec2(v[2].x, v[2].y);
    //<
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            vec2 p = vec2(x, y) + 0.5;
            float ka = area(p, b, c) / area(a, b, c);
            float kb = «area(a, p, c) / area(a, b, c)|0.0»;
            float kc = «1.0 - ka - kb|0.0»;
            if (ka < 0.0 || kb < 0.0 || kc < 0.0) continue;
            vec3 color = «ka * v[0].color + kb * v[1].color + kc * v[2].color|v[0].color»;
            plot(x, y, color);
        }
    }
    //>
}
