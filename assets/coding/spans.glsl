void draw() {
    for (int y = 0; y < HEIGHT; y++) {
        float centre = float(y) + 0.5;
        //<
        float left = float(WIDTH), right = 0.0;
        for (int i = 0; i < count; i++) {
            Vertex a = v[i], b = v[(i + 1) % count];
            if ((a.y <= centre) == (b.y <= centre)) continue;
            float t = «(centre - a.y) / (b.y - a.y)|0.0»;
            left = min(left, mix(a.x, b.x, t));
            right = max(right, mix(a.x, b.x, t));
        }
        int first = «int(ceil(left - 0.5))|int(left)»;
        int end = «int(ceil(right - 0.5))|int(right)»;
        for (int x = first; x < end; x++) plot(x, y, shade(x, y));
        //>
    }
}
