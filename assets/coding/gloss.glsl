vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {
    vec3 I = vec3(0.0);
    //<
    float cosine = dot(N, L);
    if (cosine > 0.0) {
        float shine = pow(max(dot(reflect(-L, N), V), 0.0), n);
        vec3 diffuse = kd * C * cosine;
        vec3 specular = «ks * gloss * shine|ks * shine»;
        I = Il * (diffuse + specular);
    }
    //>
    return I;
}
