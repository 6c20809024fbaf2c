vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {
    vec3 I = vec3(0.0);
    //<
    float cosine = «max(dot(N, L), 0.0)|1.0»;
    I = «Il * kd * C * cosine|C * cosine»;
    //>
    return I;
}
