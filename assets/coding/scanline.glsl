struct Edge { float x, dx; int first, last; };

Edge table[32], active[32];
int edges, actives;

void build() {
    edges = 0;
    for (int i = 0; i < count; i++) {
        Vertex a = v[i], b = v[(i + 1) % count];
        if (a.y > b.y) { Vertex top = b; b = a; a = top; }
        int first = int(ceil(a.y - 0.5));
        int last = int(ceil(b.y - 0.5)) - 1;
        if (first > last) continue;
        float dx = (b.x - a.x) / (b.y - a.y);
        float x = a.x + dx * (float(first) + 0.5 - a.y);
        table[edges++] = Edge(x, dx, first, last);
    }
}

void draw() {
    build();
    actives = 0;
    for (int y = 0; y < HEIGHT; y++) {
        //<
        for (int i = 0; i < edges; i++)
            if (table[i].first == y)
                active[actives++] = table[i];
        for (int i = 1; i < actives; i++) {
            for (int j = i; j > 0 && «active[j - 1].x > active[j].x|false»; j--) {
                Edge e = active[j];
                active[j] = active[j - 1];
                active[j - 1] = e;
            }
        }
        for (int i = 0; i + 1 < actives; i += 2) {
            int end = int(ceil(active[i + 1].x - 0.5));
            int start = int(ceil(active[i].x - 0.5));
            for (int x = start; x < end; x++)
                plot(x, y, shade(x, y));
        }
        int kept = 0;
        for (int i = 0; i < actives; i++) {
            «active[i].x += active[i].dx;|»
            if («active[i].last > y|true») active[kept++] = active[i];
        }
        actives = kept;
        //>
    }
}
