#if !defined(_WIN32) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE /* for sched_getaffinity */
#endif

#include "base/cores.h"

#include "base/numbers.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { MAX_PROCESSOR_GROUPS = 64 };

/* An affinity mask covers one group of up to 64 processors. */
uint32_t bp_core_count(void) {
    USHORT groups[MAX_PROCESSOR_GROUPS];
    USHORT group_count = MAX_PROCESSOR_GROUPS;
    DWORD_PTR allowed;
    DWORD_PTR present;
    uint32_t cores = 0;
    if (GetProcessGroupAffinity(GetCurrentProcess(), &group_count, groups) && group_count > 1)
        for (USHORT i = 0; i < group_count; i++) cores += GetActiveProcessorCount(groups[i]);
    else if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present))
        cores = bp_count_bits(allowed);
    return bp_max_u32(cores, 1);
}

#else

#include <unistd.h>

#ifdef __linux__

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_LINE = 1024, MAX_NUMBERS = 64, DECIMAL = 10 };

/* Reads the one or two numbers of a group's file. What is missing, or is a word such as "max", gives 0. */
static void read_numbers(const char *hierarchy, const char *group, const char *name, long long numbers[2]) {
    char path[2 * MAX_LINE];
    char line[MAX_NUMBERS];
    numbers[0] = numbers[1] = 0;
    if (snprintf(path, sizeof path, "%s%s/%s", hierarchy, group, name) >= (int)sizeof path) return;
    FILE *file = fopen(path, "re");
    if (!file) return;
    if (fgets(line, sizeof line, file)) {
        char *rest;
        numbers[0] = strtoll(line, &rest, DECIMAL);
        numbers[1] = strtoll(rest, NULL, DECIMAL);
    }
    (void)fclose(file);
}

/* Version 2 keeps quota and period in one file, and version 1 in two. */
static uint32_t own_quota(const char *hierarchy, const char *group) {
    long long quota[2];
    long long period[2];
    read_numbers(hierarchy, group, "cpu.max", quota);
    period[0] = quota[1];
    if (quota[0] <= 0) {
        read_numbers(hierarchy, group, "cpu.cfs_quota_us", quota);
        read_numbers(hierarchy, group, "cpu.cfs_period_us", period);
    }
    if (quota[0] <= 0 || period[0] <= 0) return UINT32_MAX;
    const long long cores = (quota[0] - 1) / period[0] + 1;
    return cores < UINT32_MAX ? (uint32_t)cores : UINT32_MAX;
}

/* A container may be told its group's whole path, but see that group as the root. So missing folders are no fault. */
static uint32_t inherited_quota(const char *hierarchy, char *group) {
    uint32_t cores = own_quota(hierarchy, group);
    for (char *slash; (slash = strrchr(group, '/')) != NULL;) {
        *slash = '\0';
        cores = bp_min_u32(cores, own_quota(hierarchy, group));
    }
    return cores;
}

static bool lists_cpu(const char *controllers) {
    char list[MAX_LINE + 2];
    (void)snprintf(list, sizeof list, ",%s,", controllers);
    return strstr(list, ",cpu,") != NULL;
}

/* A line is "number:controllers:group", and version 2 names no controllers. Version 1 may mount several under another
 * order than it lists them in, but links each one's own name to the mount. */
static uint32_t quota_of_line(const char *mount_point, char *line) {
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) return UINT32_MAX;
    *group++ = '\0';
    group[strcspn(group, "\n")] = '\0';
    if (*controllers && !lists_cpu(controllers)) return UINT32_MAX;
    char hierarchy[MAX_LINE];
    if (snprintf(hierarchy, sizeof hierarchy, "%s/%s", mount_point, *controllers ? "cpu" : "") >= MAX_LINE)
        return UINT32_MAX;
    return inherited_quota(hierarchy, group);
}

uint32_t bp_core_quota(const char *membership_file, const char *mount_point) {
    FILE *file = fopen(membership_file, "re");
    if (!file) return UINT32_MAX;
    uint32_t cores = UINT32_MAX;
    char line[MAX_LINE];
    while (fgets(line, sizeof line, file)) cores = bp_min_u32(cores, quota_of_line(mount_point, line));
    (void)fclose(file);
    return cores;
}

#endif

uint32_t bp_core_count(void) {
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    uint32_t cores = online > 0 ? (uint32_t)online : 1;
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = (uint32_t)CPU_COUNT(&allowed);
    cores = bp_min_u32(cores, bp_core_quota("/proc/self/cgroup", "/sys/fs/cgroup"));
#endif
    return cores;
}

#endif
