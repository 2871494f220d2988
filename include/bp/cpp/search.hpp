/** @file
 * The searches that keep no boxes: sweep and prune, and the camera-aligned grid.
 *
 * A visitor takes one bp::pair, or a batch of bp::neighbor_columns. It returns nothing, or false to stop. */
#ifndef BP_CPP_SEARCH_HPP
#define BP_CPP_SEARCH_HPP

#include <bp/cpp/pairs.hpp>
#include <bp/cpp/visit.hpp>

#include <array>

namespace bp {

/** Neighbours, as parallel arrays. What the search did not ask for is empty or NULL. */
struct neighbor_columns {
    span<const pair> pairs;       /**< Who meets whom. */
    span<const double> distances; /**< One for each pair. */
    const int32_t *shifts;        /**< 2 or 3 numbers for each pair, as the dimensions. */
    const double *vectors;        /**< Likewise. */

    /** From C. */
    neighbor_columns(const bp_neighbor_span &from, const double *its_vectors) noexcept
        : pairs(from.pairs, from.count), distances(from.distances, from.distances ? from.count : 0),
          shifts(from.shifts), vectors(its_vectors) {}
};

/** Every sphere's own neighbours: a #bp_neighbor_lists. */
struct neighbor_lists : bp_neighbor_lists {
    /** The pairs of one sphere, which is the a of each. */
    span<const pair> operator[](size_t id) const noexcept {
        return {entries.pairs + starts[id], starts[id + 1] - starts[id]};
    }
};

/** Owns a #bp_neighbors. */
class neighbors : public object<neighbors, bp_neighbors> {
public:
    using object::object;

    /** bp_neighbors_span() and bp_neighbors_vectors(). */
    neighbor_columns columns() const noexcept { return {bp_neighbors_span(handle()), bp_neighbors_vectors(handle())}; }

    /** bp_neighbors_lists(). */
    result<neighbor_lists> lists(uint32_t side = BP_SIDE_FIRST) noexcept {
        neighbor_lists made = {};
        return {explain(bp_neighbors_lists(handle(), side, &made)), made};
    }

    /** bp_neighbors_trim(). */
    status trim() noexcept { return explain(bp_neighbors_trim(handle())); }
};

namespace detail {

template <class Visit>
int BP_CALL visit_neighbors(void *user, const bp_neighbor_span *batch, const double *vectors) noexcept {
    return visitor<Visit>::call(
        user, 0, [&](Visit &visit) { return goes_on(visit, neighbor_columns(*batch, vectors)) ? 1 : 0; });
}

} // namespace detail

/** Owns a #bp_sap. What C takes as NULL comes last, and can be left out. */
class sap : public object<sap, bp_sap> {
public:
    using object::object;

    /** @{ */
    /** As in bp/sap.h. */
    status trim() noexcept { return explain(bp_sap_trim(handle())); }
    status set_axis(int32_t axis) noexcept { return explain(bp_sap_set_axis(handle(), axis)); }
    int32_t next_axis() const noexcept { return bp_sap_next_axis(handle()); }
    status set_flags(uint32_t flags) noexcept { return explain(bp_sap_set_flags(handle(), flags)); }
    status set_margin(double margin) noexcept { return explain(bp_sap_set_margin_double(handle(), margin)); }
    status cap_kernel(int32_t widest) noexcept { return explain(bp_sap_cap_kernel(handle(), widest)); }
    int32_t kernel() const noexcept { return bp_sap_kernel(handle()); }

    std::array<double, 3> variances() const noexcept {
        std::array<double, 3> out = {};
        bp_sap_variances(handle(), out.data());
        return out;
    }

    status find(span<const aabb> boxes, pairs &out, span<const bp_filter> filters = {}) noexcept {
        if (!detail::is_empty_or_has(filters, boxes.size())) return detail::unequal_lengths();
        return explain(bp_sap_find(handle(), boxes.data(), detail::data_or_null(filters), boxes.size(), out.handle()));
    }

    status find_between(span<const aabb> first, span<const aabb> second, pairs &out,
                        span<const bp_filter> first_filters = {}, span<const bp_filter> second_filters = {}) noexcept {
        if (!detail::is_empty_or_has(first_filters, first.size()) ||
            !detail::is_empty_or_has(second_filters, second.size()))
            return detail::unequal_lengths();
        return explain(bp_sap_find_between(handle(), first.data(), detail::data_or_null(first_filters), first.size(),
                                           second.data(), detail::data_or_null(second_filters), second.size(),
                                           out.handle()));
    }

    template <class Visit> status visit(span<const aabb> boxes, Visit &&each, span<const bp_filter> filters = {}) {
        if (!detail::is_empty_or_has(filters, boxes.size())) return detail::unequal_lengths();
        return stream(each, bp_sap_visit, boxes.data(), detail::data_or_null(filters), boxes.size());
    }

    template <class Visit>
    status visit_between(span<const aabb> first, span<const aabb> second, Visit &&each,
                         span<const bp_filter> first_filters = {}, span<const bp_filter> second_filters = {}) {
        if (!detail::is_empty_or_has(first_filters, first.size()) ||
            !detail::is_empty_or_has(second_filters, second.size()))
            return detail::unequal_lengths();
        return stream(each, bp_sap_visit_between, first.data(), detail::data_or_null(first_filters), first.size(),
                      second.data(), detail::data_or_null(second_filters), second.size());
    }
    /** @} */

    /** @{ */
    /** As in bp/arrays.h. */
    status find_boxes(const bp_box_array &boxes, pairs &out) noexcept {
        return explain(bp_sap_find_boxes(handle(), &boxes, nullptr, out.handle()));
    }

    status find_boxes(const bp_box_array &first, const bp_box_array &second, pairs &out) noexcept {
        return explain(bp_sap_find_boxes(handle(), &first, &second, out.handle()));
    }

    template <class Visit> status visit_boxes(const bp_box_array &boxes, Visit &&each) {
        return stream(each, bp_sap_visit_boxes, &boxes, nullptr);
    }

    template <class Visit> status visit_boxes(const bp_box_array &first, const bp_box_array &second, Visit &&each) {
        return stream(each, bp_sap_visit_boxes, &first, &second);
    }
    /** @} */

    /** @{ */
    /** As in bp/mesh.h. */
    status find_mesh(const bp_mesh &only, uint32_t kind, pairs &out) noexcept {
        return explain(bp_sap_find_mesh(handle(), &only, nullptr, kind, out.handle()));
    }

    status find_mesh(const bp_mesh &first, const bp_mesh &second, uint32_t kind, pairs &out) noexcept {
        return explain(bp_sap_find_mesh(handle(), &first, &second, kind, out.handle()));
    }

    template <class Visit> status visit_mesh(const bp_mesh &only, uint32_t kind, Visit &&each) {
        return stream(each, bp_sap_visit_mesh, &only, nullptr, kind);
    }

    template <class Visit> status visit_mesh(const bp_mesh &first, const bp_mesh &second, uint32_t kind, Visit &&each) {
        return stream(each, bp_sap_visit_mesh, &first, &second, kind);
    }

    status find_edges(const bp_mesh &of, pairs &out) noexcept {
        return explain(bp_sap_find_edges(handle(), &of, out.handle()));
    }
    /** @} */

    /** @{ */
    /** As in bp/neighbors.h. */
    status find_neighbors(const bp_neighbor_search &search, neighbors &out) noexcept {
        return explain(bp_sap_find_neighbors(handle(), &search, out.handle()));
    }

    template <class Visit> status visit_neighbors(const bp_neighbor_search &search, Visit &&each) {
        detail::visitor<Visit> user(each);
        return explain(user.finish(bp_sap_visit_neighbors(handle(), &search, detail::visit_neighbors<Visit>, &user)));
    }

    status find_spheres(const bp_sphere_array &spheres, neighbors &out,
                        const bp_periodic_cell *cell = nullptr) noexcept {
        return explain(bp_sap_find_spheres(handle(), &spheres, nullptr, cell, out.handle()));
    }

    status find_spheres(const bp_sphere_array &first, const bp_sphere_array &second, neighbors &out,
                        const bp_periodic_cell *cell = nullptr) noexcept {
        return explain(bp_sap_find_spheres(handle(), &first, &second, cell, out.handle()));
    }

    status find_nearest(const bp_sphere_array &points, size_t k, const bp_nearest_points &out,
                        double max_distance = detail::no_limit, const bp_periodic_cell *cell = nullptr) noexcept {
        return explain(bp_sap_find_nearest(handle(), &points, nullptr, cell, k, max_distance, &out));
    }

    status find_nearest(const bp_sphere_array &first, const bp_sphere_array &second, size_t k,
                        const bp_nearest_points &out, double max_distance = detail::no_limit,
                        const bp_periodic_cell *cell = nullptr) noexcept {
        return explain(bp_sap_find_nearest(handle(), &first, &second, cell, k, max_distance, &out));
    }
    /** @} */

private:
    template <class Visit, class Call, class... Arguments>
    status stream(Visit &each, Call call, Arguments... arguments) {
        detail::visitor<Visit> user(each);
        return explain(user.finish(call(handle(), arguments..., detail::visit_each<Visit, pair>, &user)));
    }
};

/** Owns a #bp_octgrid. */
class octgrid : public object<octgrid, bp_octgrid> {
public:
    using object::object;

    /** @{ */
    /** As in bp/octgrid.h. */
    status trim() noexcept { return explain(bp_octgrid_trim(handle())); }
    status set_view(const float matrix[16]) noexcept { return explain(bp_octgrid_set_view(handle(), matrix)); }
    status set_view(const double matrix[16]) noexcept { return explain(bp_octgrid_set_view_double(handle(), matrix)); }
    status set_jitter(double amount) noexcept { return explain(bp_octgrid_set_jitter_double(handle(), amount)); }
    status set_seed(uint64_t seed) noexcept { return explain(bp_octgrid_set_seed(handle(), seed)); }
    status set_flags(uint32_t flags) noexcept { return explain(bp_octgrid_set_flags(handle(), flags)); }
    status set_margin(double margin) noexcept { return explain(bp_octgrid_set_margin_double(handle(), margin)); }
    status cap_kernel(int32_t widest) noexcept { return explain(bp_octgrid_cap_kernel(handle(), widest)); }
    int32_t kernel() const noexcept { return bp_octgrid_kernel(handle()); }
    void reset() noexcept { bp_octgrid_reset(handle()); }
    std::array<double, 16> view() const noexcept { return copy_out<double, 16>(bp_octgrid_view_double); }
    std::array<double, 3> boundaries() const noexcept { return copy_out<double, 3>(bp_octgrid_boundaries_double); }
    std::array<size_t, 8> counts() const noexcept { return copy_out<size_t, 8>(bp_octgrid_counts); }
    uint32_t sector(vec3<double> point) const noexcept { return bp_octgrid_sector_double(handle(), point.xyz); }
    uint32_t box_sectors(size_t index) const noexcept { return bp_octgrid_box_sectors(handle(), index); }

    span<const uint32_t> members(uint32_t of_sector) const noexcept {
        return detail::to_span(bp_octgrid_members(handle(), of_sector));
    }

    status look_at(vec3<double> eye, vec3<double> target, vec3<double> up,
                   uint32_t handedness = BP_RIGHT_HANDED) noexcept {
        return explain(bp_octgrid_look_at_double(handle(), eye.xyz, target.xyz, up.xyz, handedness));
    }

    status find(span<const aabb> boxes, pairs &out, span<const bp_filter> filters = {}) noexcept {
        if (!detail::is_empty_or_has(filters, boxes.size())) return detail::unequal_lengths();
        return explain(
            bp_octgrid_find(handle(), boxes.data(), detail::data_or_null(filters), boxes.size(), out.handle()));
    }

    status find_boxes(const bp_box_array &boxes, pairs &out) noexcept {
        return explain(bp_octgrid_find_boxes(handle(), &boxes, out.handle()));
    }
    /** @} */

private:
    template <class T, size_t Count, class Call> std::array<T, Count> copy_out(Call call) const noexcept {
        std::array<T, Count> out = {};
        call(handle(), out.data());
        return out;
    }
};

} // namespace bp

#endif
