vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {
    float shine = pow(max(dot(reflect(-L, N), V), 0.0), n);
    return Il * (kd * C * max(dot(N, L), 0.0) + ks * shine);
}
