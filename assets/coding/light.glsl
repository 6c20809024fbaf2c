vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {
    float cosine = dot(N, L);
    if (cosine <= 0.0) return vec3(0.0);
    vec3 R = 2.0 * cosine * N - L;
    float shine = pow(max(dot(R, V), 0.0), n);
    return Il * (kd * C * cosine + ks * shine);
}
