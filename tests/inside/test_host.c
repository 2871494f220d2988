/* What the library makes of its host: quotas of cores, and CPUs that throttle. */
#include "base/cores.h"
#include "kernels/kernel.h"
#include "support/harness.h"
#include "sweep/search.h"

#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__

/* A folder if it has no text. */
typedef struct entry {
    const char *path, *text;
} entry;

/* The quota that a made-up tree of control groups gives. Its file "self" lists the groups. */
static uint32_t quota_in(const entry *entries, size_t count) {
    char root[] = "/tmp/broadphase-XXXXXX";
    char path[100];
    REQUIRE(mkdtemp(root) != NULL);
    for (size_t i = 0; i < count; i++) {
        (void)snprintf(path, sizeof path, "%s/%s", root, entries[i].path);
        FILE *file = entries[i].text ? fopen(path, "w") : NULL;
        REQUIRE(file ? fputs(entries[i].text, file) >= 0 && fclose(file) == 0 : mkdir(path, S_IRWXU) == 0);
    }
    (void)snprintf(path, sizeof path, "%s/self", root);
    const uint32_t quota = bp_core_quota(path, root);
    for (size_t i = count; i-- > 0;) {
        (void)snprintf(path, sizeof path, "%s/%s", root, entries[i].path);
        REQUIRE(remove(path) == 0);
    }
    REQUIRE(rmdir(root) == 0);
    return quota;
}

#define QUOTA_IN(...) quota_in((const entry[]){__VA_ARGS__}, COUNT_OF(((const entry[]){__VA_ARGS__})))

PLAIN_TEST(the_tightest_quota_counts_and_is_rounded_up) {
    REQUIRE_EQUAL(QUOTA_IN({"self", "0::/\n"}, {"cpu.max", "200000 100000\n"}), 2);
    REQUIRE_EQUAL(QUOTA_IN({"self", "0::/\n"}, {"cpu.max", "1000 100000\n"}), 1);
    REQUIRE_EQUAL(QUOTA_IN({"self", "0::/a/b\n"}, {"a", NULL}, {"a/cpu.max", "250000 100000\n"}, {"a/b", NULL},
                           {"a/b/cpu.max", "800000 100000\n"}),
                  3);
    REQUIRE_EQUAL(QUOTA_IN({"self", "5:memory:/x\n4:cpu,cpuacct:/seen/from/outside\n"}, {"cpu", NULL},
                           {"cpu/cpu.cfs_quota_us", "400000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}),
                  4);
}

/* CentOS 7 lists cpuacct first. The group of cpuset is another hierarchy's, and says nothing of this one. */
PLAIN_TEST(controllers_may_be_listed_in_any_order) {
    REQUIRE_EQUAL(QUOTA_IN({"self", "5:cpuset:/other\n4:cpuacct,cpu:/\n"}, {"cpu", NULL},
                           {"cpu/cpu.cfs_quota_us", "300000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"},
                           {"cpu/other", NULL}, {"cpu/other/cpu.cfs_quota_us", "100000\n"},
                           {"cpu/other/cpu.cfs_period_us", "100000\n"}),
                  3);
}

PLAIN_TEST(what_is_missing_or_unlimited_is_no_quota) {
    REQUIRE_EQUAL(QUOTA_IN({"cpu.max", "100000 100000\n"}), UINT32_MAX);
    REQUIRE_EQUAL(QUOTA_IN({"self", "nonsense\n\n:\n"}, {"cpu.max", "100000 100000\n"}), UINT32_MAX);
    REQUIRE_EQUAL(QUOTA_IN({"self", "0::/\n"}, {"cpu.max", "max 100000\n"}), UINT32_MAX);
    REQUIRE_EQUAL(QUOTA_IN({"self", "0::/\n"}, {"cpu.max", "100000 0\n"}), UINT32_MAX);
    REQUIRE_EQUAL(QUOTA_IN({"self", "1:cpu:/\n"}, {"cpu", NULL}, {"cpu/cpu.cfs_quota_us", "-1\n"},
                           {"cpu/cpu.cfs_period_us", "100000\n"}),
                  UINT32_MAX);
}

#endif

PLAIN_TEST(only_skylake_servers_throttle) {
    const uint32_t skylake = 0x50654;
    const uint32_t cascade_lake = 0x50657;
    const uint32_t ice_lake = 0x606A6;
    const uint32_t zen_4 = 0xA10F11;
    REQUIRE(bp_cpu_throttles(skylake) && bp_cpu_throttles(cascade_lake));
    REQUIRE(!bp_cpu_throttles(ice_lake) && !bp_cpu_throttles(zen_4));
}

/* A shrunk library takes every CPU for one that throttles. */
PLAIN_TEST(brief_work_keeps_off_avx512_there) {
    bp_context context = {0};
    bp_search search;
    bp_shrunk = true;
    bp_search_init(&search, &context);
    bp_shrunk = false;
    const int32_t widest = bp_select_kernel(BP_KERNEL_BEST)->id;
    REQUIRE_EQUAL(bp_search_kernel_id(&search), widest);
    REQUIRE_EQUAL(bp_search_kernel_for(&search, 100)->id, widest == BP_KERNEL_AVX512 ? BP_KERNEL_AVX2 : widest);
    REQUIRE_EQUAL(bp_search_kernel_for(&search, 100000)->id, widest);
    REQUIRE_OK(bp_search_cap_kernel(&search, BP_KERNEL_PLAIN));
    REQUIRE_EQUAL(bp_search_kernel_for(&search, 100)->id, BP_KERNEL_PLAIN);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
#ifdef __linux__
        CASE(the_tightest_quota_counts_and_is_rounded_up),
        CASE(controllers_may_be_listed_in_any_order),
        CASE(what_is_missing_or_unlimited_is_no_quota),
#endif
        CASE(only_skylake_servers_throttle),
        CASE(brief_work_keeps_off_avx512_there),
    };
    return RUN_TESTS(tests, argc, argv);
}
