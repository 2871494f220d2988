/* A user's program, valid as C99 and C++. It reaches the parts of the library that need libm, cglm and threads. */
#include <bp/bp.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int holds, const char *what) {
    if (holds) return;
    fprintf(stderr, "consumer: expected %s\n", what);
    exit(EXIT_FAILURE);
}

int main(void) {
    expect(bp_version() == BP_VERSION, "the library's version to be the headers'");

    const float five_along_x[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1};
    bp_aabb boxes[3] = {{{0, 0, 0}, {1, 1, 1}}, {{6, 1, 1}, {7, 2, 2}}};
    expect(bp_aabb_transform(&boxes[0], five_along_x, &boxes[2]) == BP_OK, "a moved box");

    bp_scheduler pool;
    expect(bp_pool_create(2, &pool) == BP_OK, "a pool");
    const bp_config config = {sizeof(bp_config), 2, 0, NULL, &pool};
    bp_sap *sap;
    bp_pairs *pairs;
    expect(bp_sap_create(&config, &sap) == BP_OK, "a search");
    expect(bp_pairs_create(NULL, &pairs) == BP_OK, "a pair set");

    expect(bp_sap_find(sap, boxes, NULL, 3, pairs) == BP_OK, "the search to succeed");
    const bp_pair_span found = bp_pairs_span(pairs);
    expect(found.count == 1 && found.data[0].a == 1 && found.data[0].b == 2, "only the pair (1, 2)");

    /* These checks are what a parent project's -ffast-math would remove from the library. */
    const uint32_t nan_bits = 0x7FC00000;
    memcpy(&boxes[1].max[2], &nan_bits, sizeof nan_bits);
    expect(bp_sap_find(sap, boxes, NULL, 3, pairs) == BP_ERR_BOX, "NaN to be refused");
    expect(strstr(bp_sap_error(sap).message, "NaN") != NULL, "NaN to be named");

    expect(bp_sap_set_flags(sap, BP_BY_CENTER | BP_CANDIDATES) == BP_ERR_ARGUMENT, "a grid's flags to be refused");

    printf("  works, with the %s kernel\n", bp_kernel_name(bp_sap_kernel(sap)));
    bp_pairs_destroy(pairs);
    bp_sap_destroy(sap);
    bp_pool_destroy(&pool);
    return 0;
}
