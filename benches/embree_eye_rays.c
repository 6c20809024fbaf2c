// embree_eye_rays WIDTH HEIGHT FOCAL_LENGTH EYE_Z POINTS TRIANGLES < MESH
//
// Casts one ray a pixel with Embree 3, from a point on the z axis, and prints the milliseconds of each of 11 pictures.
// MESH is the points as floats and then the triangles as 32-bit indices.

#include <embree3/rtcore.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void read_buffer(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format, size_t count) {
    const size_t stride = 3 * sizeof(float);
    if (fread(rtcSetNewGeometryBuffer(geometry, type, 0, format, stride, count), stride, count, stdin) != count) {
        fputs("the mesh is cut short\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static long count_hits(RTCScene scene, int width, int height, float focal_length, float eye_z) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    long hits = 0;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            struct RTCRayHit query = {
                .ray = {.org_z = eye_z, .dir_z = -focal_length * height / 2, .tfar = FLT_MAX, .mask = ~0u},
                .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
            };
            query.ray.dir_x = column + 0.5f - width / 2.0f;
            query.ray.dir_y = height / 2.0f - row - 0.5f;
            rtcIntersect1(scene, &context, &query);
            hits += query.ray.tfar < FLT_MAX;
        }
    }
    return hits;
}

int main(int count, char **words) {
    if (count != 7) {
        fputs("usage: eye_rays WIDTH HEIGHT FOCAL_LENGTH EYE_Z POINTS TRIANGLES < MESH\n", stderr);
        return EXIT_FAILURE;
    }
    RTCDevice device = rtcNewDevice("threads=1");
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    read_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, atol(words[5]));
    read_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, atol(words[6]));
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcAttachGeometry(scene, geometry);
    rtcCommitScene(scene);

    for (int picture = 0; picture < 11; picture++) {
        struct timespec began, ended;
        timespec_get(&began, TIME_UTC);
        if (count_hits(scene, atoi(words[1]), atoi(words[2]), atof(words[3]), atof(words[4])) == 0) {
            fputs("no ray met the mesh\n", stderr);
            return EXIT_FAILURE;
        }
        timespec_get(&ended, TIME_UTC);
        printf("%f\n", (ended.tv_sec - began.tv_sec) * 1e3 + (ended.tv_nsec - began.tv_nsec) / 1e6);
    }
}
