#include "searches.h"

#include "require.h"

#include <stdlib.h>

bp_sap *new_sap(const bp_config *config) {
    bp_sap *sap = NULL;
    REQUIRE_OK(bp_sap_create(config, &sap));
    return sap;
}

bp_pairs *new_pairs(const bp_config *config) {
    bp_pairs *set = NULL;
    REQUIRE_OK(bp_pairs_create(config, &set));
    return set;
}

static bool all_default(const bp_filter *filters, size_t count) {
    const bp_filter plain = default_filter();
    for (size_t i = 0; i < count; i++)
        if (!same_bytes(&filters[i], &plain, sizeof plain)) return false;
    return true;
}

static scene copy_part(const scene *input, size_t start, size_t end) {
    scene part = {.count = end - start};
    if (part.count == 0) return part;
    part.boxes = copy_array(input->boxes + start, part.count, sizeof(bp_aabb));
    if (input->filters && !all_default(input->filters + start, part.count))
        part.filters = copy_array(input->filters + start, part.count, sizeof(bp_filter));
    return part;
}

static bp_status search_between(bp_sap *sap, const scene *input, bp_pairs *out, bp_pair_visitor visit, void *user) {
    scene a = copy_part(input, 0, input->split);
    scene b = copy_part(input, input->split, input->count);
    const bp_status status =
        out ? bp_sap_find_between(sap, a.boxes, a.filters, a.count, b.boxes, b.filters, b.count, out)
            : bp_sap_visit_between(sap, a.boxes, a.filters, a.count, b.boxes, b.filters, b.count, visit, user);
    free_scene(&a);
    free_scene(&b);
    return status;
}

bp_status find_scene(bp_sap *sap, const scene *input, bp_pairs *out) {
    REQUIRE_OK(bp_sap_set_margin(sap, input->margin));
    if (input->between) return search_between(sap, input, out, NULL, NULL);
    return bp_sap_find(sap, input->boxes, input->filters, input->count, out);
}

bp_status visit_scene(bp_sap *sap, const scene *input, bp_pair_visitor visit, void *user) {
    REQUIRE_OK(bp_sap_set_margin(sap, input->margin));
    if (input->between) return search_between(sap, input, NULL, visit, user);
    return bp_sap_visit(sap, input->boxes, input->filters, input->count, visit, user);
}

void check_search(bp_sap *sap, bp_pairs *out, const scene *input, uint32_t flags, delivery way, bp_pair_span expected) {
    REQUIRE_OK(bp_sap_set_flags(sap, way == UNORDERED ? flags | BP_UNORDERED : flags));
    if (way == STREAMED) {
        pair_list streamed = {0};
        REQUIRE_OK(visit_scene(sap, input, collect_pairs, &streamed));
        REQUIRE(same_pairs_unordered(list_span(&streamed), expected));
        list_free(&streamed);
        return;
    }
    REQUIRE_OK(find_scene(sap, input, out));
    REQUIRE_EQUAL(bp_pairs_kind(out), input->between ? BP_PAIRS_BETWEEN : BP_PAIRS_WITHIN);
    if (way == SORTED) REQUIRE(same_pairs(bp_pairs_span(out), expected));
    if (way == UNORDERED) REQUIRE(same_pairs_unordered(bp_pairs_span(out), expected));
}

kernel_list usable_kernels(void) {
    kernel_list kernels = {0};
    bp_sap *sap = new_sap(NULL);
    for (int32_t kernel = BP_KERNEL_PLAIN; kernel <= BP_KERNEL_SIMD128; kernel++) {
        REQUIRE_OK(bp_sap_cap_kernel(sap, kernel));
        if (bp_sap_kernel(sap) == kernel) kernels.ids[kernels.count++] = kernel;
    }
    bp_sap_destroy(sap);
    REQUIRE(kernels.count > 0);
    return kernels;
}

int32_t kernel_for_turn(size_t turn) {
    const kernel_list kernels = usable_kernels();
    return kernels.ids[turn % kernels.count];
}

void print_usable_kernels(void) {
    const kernel_list kernels = usable_kernels();
    printf("kernels run:");
    for (size_t i = 0; i < kernels.count; i++) printf(" %s", bp_kernel_name(kernels.ids[i]));
    printf("\n");
}
