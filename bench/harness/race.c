#include "harness/race.h"

#include "harness/must.h"

#include <string.h>

enum { MOST_RACES = 512, MOST_HEATS = 1024, NAME_SIZE = 128, SLOW_FRAMES = 2, SMOKE_BOXES = 2000, SMOKE_FRAMES = 4 };

static race_options options;
static race races[MOST_RACES];
static char race_names[MOST_RACES][NAME_SIZE];
static heat heats[MOST_HEATS];
static size_t race_count, heat_count;

void race_configure(const race_options *chosen) { options = *chosen; }

/* Whether part is in text, between two separators or the text's ends. */
static bool has_part(const char *text, const char *part, char separator) {
    size_t length = strlen(part);
    for (const char *at = strstr(text, part); at && length; at = strstr(at + 1, part))
        if ((at == text || at[-1] == separator) && (at[length] == '\0' || at[length] == separator)) return true;
    return false;
}

static bool is_selected(const char *race_name) {
    for (uint32_t i = 0; i < options.selection_count; i++)
        if (has_part(race_name, options.selections[i], '/')) return true;
    return options.selection_count == 0;
}

static void run_heat(bench_state *state, void *argument) {
    const heat *turn = argument;
    scene *played = turn->race->scene ? scene_create(turn->race->scene, turn->race->boxes) : NULL;
    turn->race->run(state, turn, played);
    if (played) scene_destroy(played);
}

static void add_heats(race *owner, const char *names, uint32_t frames) {
    while (names && *names) {
        char name[NAME_SIZE];
        size_t length = strcspn(names, " ");
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        names += length + strspn(names + length, " ");
        const contender *who = contender_find(name);
        if (!who || (options.contenders && !has_part(options.contenders, name, ','))) continue;
        if (heat_count == MOST_HEATS) give_up(owner->suite, "too many heats");
        heats[heat_count++] = (heat){owner, who, frames};
    }
}

static void register_heats(const char *race_name, size_t first, size_t end) {
    for (heat *turn = heats + first; turn < heats + end; turn++) {
        char name[2 * NAME_SIZE];
        snprintf(name, sizeof name, "%s/%s", race_name, turn->who->name);
        bench_register(name, run_heat, turn, turn->frames);
    }
}

static uint32_t at_most(uint32_t value, uint32_t limit) { return value < limit ? value : limit; }

void race_enter(race entry) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s/%s/%lu", entry.suite, entry.name, (unsigned long)entry.boxes);
    if (!is_selected(name)) return;
    if (options.smoke) {
        entry.boxes = at_most(entry.boxes, SMOKE_BOXES);
        entry.frames = at_most(entry.frames, SMOKE_FRAMES);
    }
    if (race_count == MOST_RACES) give_up(name, "too many races");
    snprintf(race_names[race_count], NAME_SIZE, "%s", entry.name);
    entry.name = race_names[race_count];
    race *entered = &races[race_count++];
    *entered = entry;

    size_t first = heat_count;
    add_heats(entered, entry.contenders, entry.frames);
    size_t first_slow = heat_count;
    add_heats(entered, entry.slow, at_most(entry.frames, SLOW_FRAMES));
    uint32_t rounds = entry.most_rounds ? at_most(options.rounds, entry.most_rounds) : options.rounds;
    for (uint32_t round = 0; round < rounds; round++) register_heats(name, first, round == 0 ? heat_count : first_slow);
}

void race_record_mean(bench_state *state, double seconds) {
    while (bench_keep_running(state)) bench_record_time(state, seconds);
}

void race_record_series(bench_state *state, const char *prefix, uint32_t index, double seconds) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s%lu", prefix, (unsigned long)index);
    bench_record_figure(state, name, 1e3 * seconds);
}

double race_time_step(const contender *who, void *self, scene *played) {
    const scene_frame *frame = scene_current(played);
    scene_advance(played);
    double start = bench_now();
    who->calls->step(self, frame);
    return bench_now() - start;
}
