vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {
    vec3 I = vec3(0.0);
    //<
    float cosine = dot(N, L);
    if (cosine > 0.0) {
        vec3 H = «normalize(L + V)|L»;
        float shine = «pow(max(dot(N, H), 0.0), n)|0.0»;
        I = Il * (kd * C * cosine + ks * shine);
    }
    //>
    return I;
}
