/* A neighbour search past one machine. Each MPI rank owns the particles of one slab of space, and receives a halo:
 * those of the next slabs that lie within the cutoff of its own. Two ranks see a pair that crosses a border, and the
 * one that owns its lower id reports it. Rank 0 then checks the ranks' pairs against a single search.
 *
 *     mpiexec -n 4 ./mpi_slabs
 *
 * MPI aborts on an error by default, so its results go unchecked. */
#include "example.h"

#include <mpi.h>

enum { PARTICLES = 50000 };

static const double side = 30;
static const double cutoff = 1;

typedef struct particle {
    double position[3];
    uint64_t id;
} particle;

typedef struct particles {
    particle *data;
    int count;
} particles;

typedef struct slab {
    int rank, ranks;
    double low, high; /* along x */
} slab;

/* Stands in for a simulation's state: the particles from `low` up to `high`, in order of id. */
static particles make_particles(double low, double high) {
    particles made = {allocate(PARTICLES, sizeof(particle)), 0};
    uint64_t seed = 1;
    for (uint64_t id = 0; id < PARTICLES; id++) {
        particle one = {.id = id};
        for (int axis = 0; axis < 3; axis++) one.position[axis] = side * random_between(&seed, 0, 1);
        if (one.position[0] >= low && one.position[0] < high) made.data[made.count++] = one;
    }
    return made;
}

/* Sends the particles near one border across it, and appends what arrives over the other to the halo. */
static void pass_halo(slab own, particles owned, int direction, particles *halo) {
    const double border = direction > 0 ? own.high : own.low;
    const double width = cutoff * (1 + 1e-9); /* a little more, for rounding */
    particles sent = {allocate(PARTICLES, sizeof(particle)), 0};
    for (int i = 0; i < owned.count; i++)
        if (direction * (border - owned.data[i].position[0]) <= width) sent.data[sent.count++] = owned.data[i];

    const int to = own.rank + direction;
    const int from = own.rank - direction;
    const int size = sizeof(particle);
    MPI_Status status;
    MPI_Sendrecv(sent.data, sent.count * size, MPI_BYTE, to >= 0 && to < own.ranks ? to : MPI_PROC_NULL, 0,
                 halo->data + halo->count, (PARTICLES - halo->count) * size, MPI_BYTE,
                 from >= 0 && from < own.ranks ? from : MPI_PROC_NULL, 0, MPI_COMM_WORLD, &status);
    int bytes;
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    halo->count += bytes / size;
    free(sent.data);
}

/* The library reads the positions where they are. */
static bp_sphere_array spheres_of(particles set) {
    return (bp_sphere_array){.size = sizeof(bp_sphere_array),
                             .type = BP_DOUBLE,
                             .radius = cutoff / 2,
                             .centers = set.data->position,
                             .stride = sizeof(particle),
                             .count = (size_t)set.count};
}

typedef struct reporter {
    particles owned, others; /* what a and b index */
    bp_pairs *pairs;
} reporter;

static int BP_CALL report_if_lower(void *user, const bp_neighbor_span *batch) {
    const reporter *self = user;
    for (size_t i = 0; i < batch->count; i++) {
        const uint64_t a = self->owned.data[batch->pairs[i].a].id;
        const uint64_t b = self->others.data[batch->pairs[i].b].id;
        if (a < b) check(bp_pairs_insert(self->pairs, (uint32_t)a, (uint32_t)b));
    }
    return 1;
}

/* The owned particles are in order of id, so all their pairs with each other pass the same test. */
static bp_pairs *search(particles owned, particles halo) {
    bp_sap *sap;
    bp_pairs *pairs;
    check(bp_sap_create(NULL, &sap));
    check(bp_pairs_create(NULL, &pairs));
    const bp_sphere_array first = spheres_of(owned);
    const bp_sphere_array second = spheres_of(halo);
    check(bp_sap_visit_spheres(sap, &first, NULL, NULL, report_if_lower, &(reporter){owned, owned, pairs}));
    check(bp_sap_visit_spheres(sap, &first, &second, NULL, report_if_lower, &(reporter){owned, halo, pairs}));
    bp_sap_destroy(sap);
    return pairs;
}

/* Each reported pair is struck from those of a single search, so one that is false or repeated is not there. */
static void strike_out(bp_pairs *expected, const bp_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        require(bp_pairs_contains(expected, pairs[i].a, pairs[i].b), "a pair is false, or was reported twice");
        check(bp_pairs_remove(expected, pairs[i].a, pairs[i].b));
    }
}

static void verify_and_print(int ranks, bp_pair_span own) {
    const particles all = make_particles(0, side);
    bp_pairs *expected = search(all, (particles){all.data, 0});
    const size_t total = bp_pairs_span(expected).count;
    bp_pair *received = allocate(total, sizeof(bp_pair));
    strike_out(expected, own.data, own.count);
    for (int rank = 1; rank < ranks; rank++) {
        MPI_Status status;
        int ids;
        MPI_Recv(received, 2 * (int)total, MPI_UINT32_T, rank, 1, MPI_COMM_WORLD, &status);
        MPI_Get_count(&status, MPI_UINT32_T, &ids);
        strike_out(expected, received, (size_t)ids / 2);
    }
    require(bp_pairs_span(expected).count == 0, "a pair was missed");
    printf("%d ranks reported each of the %zu pairs once\n", ranks, total);
    free(received);
    bp_pairs_destroy(expected);
    free(all.data);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    slab own;
    MPI_Comm_rank(MPI_COMM_WORLD, &own.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &own.ranks);
    own.low = side * own.rank / own.ranks;
    own.high = side * (own.rank + 1) / own.ranks;
    require(side / own.ranks > cutoff, "a slab must be wider than the cutoff: use fewer ranks");

    const particles owned = make_particles(own.low, own.high);
    particles halo = {allocate(PARTICLES, sizeof(particle)), 0};
    pass_halo(own, owned, 1, &halo);
    pass_halo(own, owned, -1, &halo);
    bp_pairs *pairs = search(owned, halo);

    const bp_pair_span found = bp_pairs_span(pairs);
    if (own.rank == 0)
        verify_and_print(own.ranks, found);
    else
        MPI_Send(found.data, 2 * (int)found.count, MPI_UINT32_T, 0, 1, MPI_COMM_WORLD);
    bp_pairs_destroy(pairs);
    free(halo.data);
    free(owned.data);
    MPI_Finalize();
    return 0;
}
