#include "cloth.h"

#include "rules.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ELEMENTS = 1 << 24 };

static bool allocate_elements(cloth_elements *elements, size_t count, size_t corners) {
    if (count == 0 || count > MAX_ELEMENTS) return false;
    *elements = (cloth_elements){.count = count, .corners = corners};
    elements->vertices = calloc(count * corners, sizeof(uint32_t));
    elements->boxes = calloc(count, sizeof(bp_aabb));
    return elements->vertices && elements->boxes;
}

static void read_count(const char *line, const char *prefix, size_t *count) {
    if (strncmp(line, prefix, strlen(prefix)) == 0) *count = strtoul(line + strlen(prefix), NULL, 10);
}

static bool read_header(FILE *file, size_t *vertex_count, size_t *face_count) {
    bool big_endian = false;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strcmp(line, "end_header\n") == 0) return big_endian;
        if (strcmp(line, "format binary_big_endian 1.0\n") == 0) big_endian = true;
        read_count(line, "element vertex ", vertex_count);
        read_count(line, "element face ", face_count);
    }
    return false;
}

static bool read_triple(FILE *file, uint32_t words[3]) {
    unsigned char bytes[12];
    if (fread(bytes, sizeof bytes, 1, file) != 1) return false;
    words[0] = words[1] = words[2] = 0;
    for (size_t i = 0; i < sizeof bytes; i++) words[i / 4] = words[i / 4] << 8 | bytes[i];
    return true;
}

static bool read_frame(FILE *file, cloth *mesh) {
    size_t vertex_count = 0;
    size_t face_count = 0;
    if (!read_header(file, &vertex_count, &face_count)) return false;
    if (!allocate_elements(&mesh->vertices, vertex_count, 1)) return false;
    if (!allocate_elements(&mesh->faces, face_count, 3)) return false;
    for (uint32_t i = 0; i < vertex_count; i++) {
        uint32_t position[3];
        if (!read_triple(file, position)) return false;
        mesh->vertices.vertices[i] = i;
        memcpy(mesh->vertices.boxes[i].min, position, sizeof position);
        memcpy(mesh->vertices.boxes[i].max, position, sizeof position);
    }
    for (size_t i = 0; i < face_count; i++) {
        uint32_t *face = &mesh->faces.vertices[3 * i];
        if (fgetc(file) != 3 || !read_triple(file, face)) return false;
        if (face[0] >= vertex_count || face[1] >= vertex_count || face[2] >= vertex_count) return false;
    }
    return true;
}

static bool load_frame(const char *folder, int frame, cloth *mesh) {
    char path[4096];
    const int length = snprintf(path, sizeof path, "%s/cloth_ball%d.ply", folder, frame);
    FILE *file = length > 0 && (size_t)length < sizeof path ? fopen(path, "rb") : NULL;
    if (!file) return false;
    const bool complete = read_frame(file, mesh);
    return fclose(file) == 0 && complete;
}

static int compare_edges(const void *left, const void *right) {
    const uint32_t *a = left;
    const uint32_t *b = right;
    const int end = a[0] == b[0];
    return (a[end] > b[end]) - (a[end] < b[end]);
}

static bool list_edges(cloth *mesh) {
    const size_t sides = 3 * mesh->faces.count;
    if (!allocate_elements(&mesh->edges, sides, 2)) return false;
    uint32_t *ends = mesh->edges.vertices;
    for (size_t i = 0; i < sides; i++) {
        const uint32_t from = mesh->faces.vertices[i];
        const uint32_t to = mesh->faces.vertices[i - i % 3 + (i + 1) % 3];
        ends[2 * i] = from < to ? from : to;
        ends[2 * i + 1] = from < to ? to : from;
    }
    qsort(ends, sides, 2 * sizeof *ends, compare_edges);
    size_t kept = 1;
    for (size_t i = 1; i < sides; i++)
        if (compare_edges(&ends[2 * i], &ends[2 * (kept - 1)]) != 0)
            memmove(&ends[2 * kept++], &ends[2 * i], 2 * sizeof *ends);
    mesh->edges.count = kept;
    return true;
}

static void bound_elements(cloth_elements *elements, const bp_aabb *vertex_boxes) {
    for (size_t i = 0; i < elements->count; i++) {
        bp_aabb *box = &elements->boxes[i];
        *box = cube(INFINITY, -INFINITY);
        for (size_t corner = 0; corner < elements->corners; corner++)
            *box = enclosing(*box, vertex_boxes[elements->vertices[i * elements->corners + corner]]);
    }
}

/* Of a single frame, whose vertices' boxes are points. */
static float *copy_positions(const cloth *frame) {
    float *positions = calloc(frame->vertices.count, 3 * sizeof *positions);
    for (size_t i = 0; positions && i < frame->vertices.count; i++)
        memcpy(&positions[3 * i], frame->vertices.boxes[i].min, 3 * sizeof *positions);
    return positions;
}

static bool keep_positions(cloth *mesh, const cloth *next) {
    mesh->start = copy_positions(mesh);
    mesh->end = copy_positions(next);
    return mesh->start && mesh->end;
}

bool cloth_load(const char *folder, cloth *out) {
    cloth next = {0};
    *out = (cloth){0};
    const bool loaded = load_frame(folder, 92, out) && load_frame(folder, 93, &next) &&
                        next.vertices.count == out->vertices.count && list_edges(out) && keep_positions(out, &next);
    if (loaded) {
        for (size_t i = 0; i < out->vertices.count; i++)
            out->vertices.boxes[i] = enclosing(out->vertices.boxes[i], next.vertices.boxes[i]);
        bound_elements(&out->edges, out->vertices.boxes);
        bound_elements(&out->faces, out->vertices.boxes);
    } else {
        cloth_free(out);
    }
    cloth_free(&next);
    return loaded;
}

static void free_elements(cloth_elements *elements) {
    free(elements->vertices);
    free(elements->boxes);
    *elements = (cloth_elements){0};
}

void cloth_free(cloth *mesh) {
    free_elements(&mesh->vertices);
    free_elements(&mesh->edges);
    free_elements(&mesh->faces);
    free(mesh->start);
    free(mesh->end);
    mesh->start = mesh->end = NULL;
}

bool cloth_share_vertex(const cloth_elements *first, uint32_t a, const cloth_elements *second, uint32_t b) {
    for (size_t i = 0; i < first->corners; i++)
        for (size_t j = 0; j < second->corners; j++)
            if (first->vertices[a * first->corners + i] == second->vertices[b * second->corners + j]) return true;
    return false;
}
