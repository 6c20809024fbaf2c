vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {
    float level = 0.0;
    //<
    float cosine = max(dot(N, L), 0.0);
    level = «ceil(cosine * 3.0) / 3.0|cosine»;
    //>
    return Il * kd * C * level;
}
