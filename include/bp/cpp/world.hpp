/** @file
 * Boxes that persist between frames, and questions about them.
 *
 * A visitor takes one id, or one hit, and returns nothing, or false to stop. That of a cast or a nearest query may
 * instead return the greatest t or distance that it still wants, as a float or a double. */
#ifndef BP_CPP_WORLD_HPP
#define BP_CPP_WORLD_HPP

#include <bp/cpp/pairs.hpp>
#include <bp/cpp/query.hpp>
#include <bp/cpp/visit.hpp>

#include <vector>

namespace bp {

namespace detail {

template <class Visit> float BP_CALL visit_cast_hit(void *user, uint32_t id, float t) noexcept {
    return visitor<Visit>::call(user, -1.0F, [&](Visit &visit) -> float {
        if constexpr (std::is_floating_point_v<decltype(visit(id, t))>)
            return static_cast<float>(visit(id, t));
        else
            return goes_on(visit, id, t) ? no_limit : -1.0F;
    });
}

/* Hits that have a normal come one at a time, so no hit needs the normals' stride. */
template <class Visit> double BP_CALL visit_query_hits(void *user, size_t row, const bp_hit_span *batch) noexcept {
    const double end_call = not_a_number;
    return visitor<Visit>::call(user, end_call, [&](Visit &visit) {
        double limit = no_limit;
        for (size_t i = 0; i < batch->count && limit >= 0; i++) {
            const query_hit found = {row, batch->ids[i], batch->distances ? batch->distances[i] : 0, batch->normals};
            if constexpr (std::is_floating_point_v<decltype(visit(found))>)
                limit = visit(found);
            else if (!goes_on(visit, found))
                return end_call;
        }
        return limit;
    });
}

} // namespace detail

/** Owns a #bp_world. Masks, scopes and filters come last, and can be left out. */
class world : public object<world, bp_world> {
public:
    using object::object;

    /** A world of floats in 3 dimensions. */
    world() = default;

    /** create_typed(), checked. */
    world(uint32_t real_type, uint32_t axes, const bp_config &settings = config())
        : world(create_typed(real_type, axes, settings).value()) {}

    /** bp_world_create_typed(). */
    static result<world> create_typed(uint32_t real_type, uint32_t axes,
                                      const bp_config &settings = config()) noexcept {
        bp_world *made = nullptr;
        return {status(bp_world_create_typed(&settings, real_type, axes, &made)), world(made)};
    }

    /** bp_world_load(). */
    static result<world> load(span<const unsigned char> bytes, const bp_config &settings = config()) noexcept {
        bp_world *made = nullptr;
        bp_error cause = {"", SIZE_MAX};
        return {status{bp_world_load(&settings, bytes.data(), bytes.size(), &made, &cause), cause}, world(made)};
    }

    /** bp_world_save(). */
    result<std::vector<unsigned char>> save() {
        std::vector<unsigned char> bytes;
        return {explain(fill(bytes, bp_world_save, handle())), std::move(bytes)};
    }

    /** @{ */
    /** An edit of bp/world.h, for one box. */
    status add(uint32_t id, const aabb &box) noexcept { return explain(bp_world_add(handle(), &id, &box, nullptr, 1)); }
    status add(uint32_t id, const aabb &box, const bp_filter &own) noexcept {
        return explain(bp_world_add(handle(), &id, &box, &own, 1));
    }
    status move(uint32_t id, const aabb &box) noexcept { return explain(bp_world_move(handle(), &id, &box, 1)); }
    status set_filter(uint32_t id, const bp_filter &own) noexcept {
        return explain(bp_world_set_filters(handle(), &id, &own, 1));
    }
    status remove(uint32_t id) noexcept { return explain(bp_world_remove(handle(), &id, 1)); }
    /** @} */

    /** @{ */
    /** An edit of bp/world.h, for a batch. */
    status add(span<const uint32_t> batch, span<const aabb> boxes, span<const bp_filter> filters = {}) noexcept {
        if (boxes.size() != batch.size() || !detail::is_empty_or_has(filters, batch.size()))
            return detail::unequal_lengths();
        return explain(bp_world_add(handle(), batch.data(), boxes.data(), detail::data_or_null(filters), batch.size()));
    }

    status add_boxes(span<const uint32_t> batch, const bp_box_array &boxes) noexcept {
        if (boxes.count != batch.size()) return detail::unequal_lengths();
        return explain(bp_world_add_boxes(handle(), batch.data(), &boxes));
    }

    status move(span<const uint32_t> batch, span<const aabb> boxes) noexcept {
        if (boxes.size() != batch.size()) return detail::unequal_lengths();
        return explain(bp_world_move(handle(), batch.data(), boxes.data(), batch.size()));
    }

    status move_boxes(span<const uint32_t> batch, const bp_box_array &boxes) noexcept {
        if (boxes.count != batch.size()) return detail::unequal_lengths();
        return explain(bp_world_move_boxes(handle(), batch.data(), &boxes));
    }

    status set_filters(span<const uint32_t> batch, span<const bp_filter> filters) noexcept {
        if (filters.size() != batch.size()) return detail::unequal_lengths();
        return explain(bp_world_set_filters(handle(), batch.data(), filters.data(), batch.size()));
    }

    status remove(span<const uint32_t> batch) noexcept {
        return explain(bp_world_remove(handle(), batch.data(), batch.size()));
    }

    status exclude(span<const pair> batch) noexcept {
        return explain(bp_world_exclude(handle(), batch.data(), batch.size()));
    }

    status allow(span<const pair> batch) noexcept {
        return explain(bp_world_allow(handle(), batch.data(), batch.size()));
    }

    status clear() noexcept { return explain(bp_world_clear(handle())); }
    /** @} */

    /** @{ */
    /** As in bp/world.h. */
    status update() noexcept { return explain(bp_world_update(handle())); }
    span<const pair> ended() const noexcept { return detail::to_span(bp_world_ended(handle())); }
    span<const pair> begun() const noexcept { return detail::to_span(bp_world_begun(handle())); }

    result<span<const pair>> pairs() noexcept {
        bp_pair_span all = {};
        return {explain(bp_world_pairs(handle(), &all)), detail::to_span(all)};
    }

    status set_margin(double length) noexcept { return explain(bp_world_set_margin_double(handle(), length)); }
    status set_skin(double length) noexcept { return explain(bp_world_set_skin_double(handle(), length)); }
    status cap_kernel(int32_t widest) noexcept { return explain(bp_world_cap_kernel(handle(), widest)); }
    status trim() noexcept { return explain(bp_world_trim(handle())); }
    status prepare_queries() const noexcept { return status(bp_world_prepare_queries(handle())); }

    status reserve(size_t most_boxes, size_t most_pairs) noexcept {
        return explain(bp_world_reserve(handle(), most_boxes, most_pairs));
    }

    uint32_t type() const noexcept { return bp_world_type(handle()); }
    uint32_t dimensions() const noexcept { return bp_world_dimensions(handle()); }
    double margin() const noexcept { return bp_world_margin(handle()); }
    double skin() const noexcept { return bp_world_skin(handle()); }
    int32_t kernel() const noexcept { return bp_world_kernel(handle()); }
    size_t box_count() const noexcept { return bp_world_box_count(handle()); }
    size_t pair_count() const noexcept { return bp_world_pair_count(handle()); }
    size_t memory() const noexcept { return bp_world_memory(handle()); }

    status get(span<const uint32_t> batch, span<aabb> boxes, span<bp_filter> filters = {}) const noexcept {
        if (!detail::is_empty_or_has(boxes, batch.size()) || !detail::is_empty_or_has(filters, batch.size()))
            return detail::unequal_lengths();
        return status(bp_world_get(handle(), batch.data(), detail::data_or_null(boxes), detail::data_or_null(filters),
                                   batch.size()));
    }

    status get_boxes(span<const uint32_t> batch, span<double> boxes, span<bp_filter> filters = {}) const noexcept {
        if (!detail::is_empty_or_has(boxes, batch.size() * 2 * dimensions()) ||
            !detail::is_empty_or_has(filters, batch.size()))
            return detail::unequal_lengths();
        return status(bp_world_get_boxes(handle(), batch.data(), detail::data_or_null(boxes),
                                         detail::data_or_null(filters), batch.size()));
    }

    result<std::vector<uint32_t>> ids() const {
        std::vector<uint32_t> all(box_count());
        return {status(fill(all, bp_world_ids, handle())), std::move(all)};
    }

    result<std::vector<pair>> exclusions() const {
        std::vector<pair> all;
        return {status(fill(all, bp_world_exclusions, handle())), std::move(all)};
    }
    /** @} */

    /** bp_world_query(). */
    status query(const bp::query &question, hits &out) const noexcept {
        const result<bp_query> made = question.to_c(dimensions());
        return made.ok() ? query(made.value(), out) : status(made);
    }

    /** bp_world_query(), for columns with strides. */
    status query(const bp_query &question, hits &out) const noexcept {
        return detail::status_of(bp_world_query(handle(), &question, out.handle()), out.handle());
    }

    /** bp_world_visit(), for a visitor of one bp::query_hit. False ends the call, and a negative number the row. */
    template <class Visit> status visit(const bp::query &question, Visit &&each) const {
        const result<bp_query> made = question.to_c(dimensions());
        return made.ok() ? visit(made.value(), each) : status(made);
    }

    /** The same for columns with strides. */
    template <class Visit> status visit(const bp_query &question, Visit &&each) const {
        detail::visitor<Visit> user(each);
        bp_error cause = {"", SIZE_MAX};
        return status{user.finish(bp_world_visit(handle(), &question, detail::visit_query_hits<Visit>, &user, &cause)),
                      cause};
    }

    /** @{ */
    /** A short form of bp/query.h that fills the start of room, and returns that part. If the ids do not fit, it is
     * #BP_ERR_LIMIT: query() takes any number. */
    result<span<uint32_t>> query_box(const aabb &box, span<uint32_t> room,
                                     uint64_t mask = all_categories) const noexcept {
        return list(room, bp_world_query_box, &box, mask);
    }

    result<span<uint32_t>> query_sphere(vec3<float> center, float radius, span<uint32_t> room,
                                        uint64_t mask = all_categories) const noexcept {
        return list(room, bp_world_query_sphere, center.xyz, radius, mask);
    }

    result<span<uint32_t>> query_planes(span<const plane> planes, span<uint32_t> room,
                                        uint64_t mask = all_categories) const noexcept {
        return list(room, bp_world_query_planes, planes.data(), planes.size(), mask);
    }

    result<span<uint32_t>> query_frustum(const float view_projection[16], uint32_t depth, span<uint32_t> room,
                                         uint64_t mask = all_categories) const noexcept {
        return list(room, bp_world_query_frustum, view_projection, depth, mask);
    }

    result<span<uint32_t>> partners(uint32_t id, span<uint32_t> room) const noexcept {
        return list(room, bp_world_partners, id);
    }
    /** @} */

    /** bp_world_query_nearest(), whose k is the size of room. Returns the part of room that it filled. */
    result<span<uint32_t>> query_nearest(vec3<float> point, span<uint32_t> room, span<float> distances = {},
                                         float max_distance = detail::no_limit,
                                         uint64_t mask = all_categories) const noexcept {
        if (!detail::is_empty_or_has(distances, room.size())) return {detail::unequal_lengths(), {}};
        size_t count = 0;
        const bp_status code = bp_world_query_nearest(handle(), point.xyz, max_distance, mask, room.data(),
                                                      detail::data_or_null(distances), room.size(), &count);
        return {status(code), {room.data(), count}};
    }

    /** @{ */
    /** A short form of bp/query.h, for a visitor of one id. */
    template <class Visit> status visit_box(const aabb &box, Visit &&each, const bp_scope &seen = scope()) const {
        return visit_ids(each, bp_world_visit_box, &box, &seen);
    }

    template <class Visit> status visit_sphere(const sphere &ball, Visit &&each, const bp_scope &seen = scope()) const {
        return visit_ids(each, bp_world_visit_sphere, &ball, &seen);
    }

    template <class Visit>
    status visit_planes(span<const plane> planes, Visit &&each, const bp_scope &seen = scope()) const {
        return visit_ids(each, bp_world_visit_planes, planes.data(), planes.size(), &seen);
    }

    template <class Visit>
    status visit_frustum(const float view_projection[16], uint32_t depth, Visit &&each,
                         const bp_scope &seen = scope()) const {
        return visit_ids(each, bp_world_visit_frustum, view_projection, depth, &seen);
    }
    /** @} */

    /** @{ */
    /** A short form of bp/query.h, for a visitor of an id and its t. */
    template <class Visit>
    status cast_ray(vec3<float> origin, vec3<float> direction, float max_t, Visit &&each,
                    uint64_t mask = all_categories) const {
        return visit_hits(each, bp_world_cast_ray, origin.xyz, direction.xyz, max_t, mask);
    }

    template <class Visit>
    status cast_box(const aabb &box, vec3<float> direction, float max_t, Visit &&each,
                    uint64_t mask = all_categories) const {
        return visit_hits(each, bp_world_cast_box, &box, direction.xyz, max_t, mask);
    }

    template <class Visit> status visit_cast(const cast &path, Visit &&each, const bp_scope &seen = scope()) const {
        return visit_hits(each, bp_world_visit_cast, &path, &seen);
    }
    /** @} */

    /** @{ */
    /** A batch of bp/query.h. */
    status cast_first(span<const cast> casts, span<hit> out, span<const bp_scope> scopes = {}) const noexcept {
        return answer_each(bp_world_cast_first, casts, scopes, out);
    }

    status cast_any(span<const cast> casts, span<uint8_t> out, span<const bp_scope> scopes = {}) const noexcept {
        return answer_each(bp_world_cast_any, casts, scopes, out);
    }

    status overlap_any(span<const aabb> boxes, span<uint8_t> out, span<const bp_scope> scopes = {}) const noexcept {
        return answer_each(bp_world_overlap_any, boxes, scopes, out);
    }

    status overlap_boxes(span<const aabb> boxes, bp::pairs &out, span<const bp_scope> scopes = {}) const noexcept {
        return status(
            bp_world_overlap_boxes(handle(), boxes.data(), boxes.size(), scopes.data(), scopes.size(), out.handle()));
    }

    status overlap_spheres(span<const sphere> balls, bp::pairs &out, span<const bp_scope> scopes = {}) const noexcept {
        return status(
            bp_world_overlap_spheres(handle(), balls.data(), balls.size(), scopes.data(), scopes.size(), out.handle()));
    }

    status nearest(span<const float> points, size_t k, span<hit> out, float max_distance = detail::no_limit,
                   span<const bp_scope> scopes = {}) const noexcept {
        const size_t count = points.size() / 3;
        const bool has_k_for_each = k == 0 ? out.empty() : out.size() % k == 0 && out.size() / k == count;
        if (points.size() % 3 != 0 || !has_k_for_each) return detail::unequal_lengths();
        return status(bp_world_nearest(handle(), points.data(), count, k, max_distance, scopes.data(), scopes.size(),
                                       out.data()));
    }
    /** @} */

private:
    template <class T, class Call, class Handle> static bp_status fill(std::vector<T> &all, Call call, Handle *from) {
        size_t count = 0;
        const bp_status code = call(from, all.data(), all.size(), &count);
        if (code != BP_ERR_LIMIT) return code;
        all.resize(count);
        return call(from, all.data(), all.size(), &count);
    }

    template <class Call, class... Arguments>
    result<span<uint32_t>> list(span<uint32_t> room, Call call, Arguments... arguments) const noexcept {
        size_t count = 0;
        return {status(call(handle(), arguments..., room.data(), room.size(), &count)), {room.data(), count}};
    }

    template <class Visit, class Call, class... Arguments>
    status visit_ids(Visit &each, Call call, Arguments... arguments) const {
        detail::visitor<Visit> user(each);
        return status(user.finish(call(handle(), arguments..., detail::visit_each<Visit, uint32_t>, &user)));
    }

    template <class Visit, class Call, class... Arguments>
    status visit_hits(Visit &each, Call call, Arguments... arguments) const {
        detail::visitor<Visit> user(each);
        return status(user.finish(call(handle(), arguments..., detail::visit_cast_hit<Visit>, &user)));
    }

    template <class Call, class Question, class Answer>
    status answer_each(Call call, span<Question> questions, span<const bp_scope> scopes,
                       span<Answer> out) const noexcept {
        if (out.size() != questions.size()) return detail::unequal_lengths();
        return status(call(handle(), questions.data(), questions.size(), scopes.data(), scopes.size(), out.data()));
    }
};

} // namespace bp

#endif
