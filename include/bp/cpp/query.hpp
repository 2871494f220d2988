/** @file
 * The general form of a question to a world, in double, and its answer. */
#ifndef BP_CPP_QUERY_HPP
#define BP_CPP_QUERY_HPP

#include <bp/cpp/inputs.hpp>
#include <bp/cpp/object.hpp>

namespace bp {

/** One argument of a bp::query: a single row, which is copied, or the caller's array of rows, which is not. */
class column {
public:
    /** Up to six numbers in braces. */
    template <class... Numbers, class = std::enable_if_t<(std::is_arithmetic_v<Numbers> && ...)>>
    column(Numbers... numbers) noexcept : m_row{static_cast<double>(numbers)...}, m_size(sizeof...(Numbers)) {}

    /** The six numbers of a box. */
    column(const aabb &box) noexcept : column(box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]) {}

    /** Packed rows in a container that outlives the query. */
    template <class Range, class = detail::if_range_of<Range, const double>>
    column(Range &rows) noexcept : column(span<const double>(rows)) {}

    /** Packed rows. */
    column(span<const double> rows) noexcept : m_rows(rows.data()), m_size(rows.size()) {}

private:
    friend class query;

    bool has_rows_of(size_t width) const noexcept { return width == 0 ? m_size == 0 : m_size % width == 0; }
    bp_column rows_of(size_t width) const noexcept {
        if (width == 0) return {m_row, 1, 0};
        return {m_rows || m_size == 0 ? m_rows : m_row, m_size / width, 0};
    }

    double m_row[6] = {};
    const double *m_rows = nullptr;
    size_t m_size;
};

/** Builds a #bp_query. Its columns have the world's dimensions, and each has one row for all or a row for each. */
class [[nodiscard]] query {
public:
    /** @{ */
    /** A query of the shape of that name, such as #BP_SHAPE_BOX. */
    static query box(const column &boxes) noexcept { return {BP_SHAPE_BOX, boxes}; }
    static query sphere(const column &centers, const column &radii) noexcept {
        return query(BP_SHAPE_SPHERE, centers).with_limit(radii);
    }
    static query planes(const column &rows, uint16_t planes_in_each) noexcept {
        query made(BP_SHAPE_PLANES, rows);
        made.m_plane_count = planes_in_each;
        return made;
    }
    static query frustum(const column &view_projections, uint16_t depth) noexcept {
        query made(BP_SHAPE_FRUSTUM, view_projections);
        made.m_depth = depth;
        return made;
    }
    static query ray(const column &origins, const column &directions) noexcept {
        return {BP_SHAPE_RAY, origins, directions};
    }
    static query box_cast(const column &boxes, const column &directions) noexcept {
        return {BP_SHAPE_BOX_CAST, boxes, directions};
    }
    static query nearest(const column &points) noexcept { return {BP_SHAPE_NEAREST, points}; }
    /** @} */

    /** A copy with the greatest t or distance. */
    query with_limit(const column &limits) const noexcept { return with(&query::m_limits, limits); }

    /** A copy that gives each row's first so many hits. As in C, 0 is all of them. */
    query with_max_hits(size_t count) const noexcept { return with(&query::m_max_hits, count); }

    /** A copy with further flags, such as #BP_NORMALS. */
    query with_flags(uint32_t flags) const noexcept { return with(&query::m_flags, m_flags | flags); }

    /** A copy with one scope for all rows. */
    query with_scope(const bp_scope &shared) const noexcept { return with(&query::m_scope, shared); }

    /** A copy with a scope for each row, in a container that outlives the query. */
    template <class Range> query with_scopes(Range &scopes) const noexcept {
        return with(&query::m_scopes, span<const bp_scope>(scopes));
    }

    /** A copy that never hits the ids in a container that outlives the query. */
    template <class Range> query with_skip(Range &ids) const noexcept {
        return with(&query::m_skip, span<const uint32_t>(ids));
    }

    /** The C struct for a world of so many dimensions. It points into this query. */
    result<bp_query> to_c(size_t dimensions) const noexcept {
        const size_t width = shape_width(dimensions);
        bp_query made = detail::sized<bp_query>();
        if (!m_shapes.has_rows_of(width) || !m_directions.has_rows_of(dimensions))
            return {detail::refusal("a column does not hold whole rows in the world's dimensions"), made};
        made.shape = m_shape;
        made.flags = m_flags;
        made.plane_count = m_plane_count;
        made.depth = m_depth;
        made.max_hits = m_max_hits;
        made.shapes = m_shapes.rows_of(width);
        made.directions = m_directions.rows_of(dimensions);
        made.limits = m_limits.rows_of(1);
        made.scopes = m_scopes.empty() ? &m_scope : m_scopes.data();
        made.scope_count = m_scopes.empty() ? 1 : m_scopes.size();
        made.count = made.shapes.count;
        for (const size_t rows : {made.directions.count, made.limits.count, made.scope_count})
            if (made.count == 1 && rows > 1) made.count = rows;
        made.skip = m_skip.data();
        made.skip_count = m_skip.size();
        if ((m_flags & BP_SKIP_BY_ROW) != 0 && made.count > 0) {
            if (made.skip_count % made.count != 0) return {detail::unequal_lengths(), made};
            made.skip_count /= made.count;
        }
        return {status(), made};
    }

private:
    query(uint32_t shape, const column &shapes, const column &directions = {}) noexcept
        : m_shape(shape), m_shapes(shapes), m_directions(directions) {}

    template <class T> query with(T query::*field, const T &value) const noexcept {
        query changed = *this;
        changed.*field = value;
        return changed;
    }

    size_t shape_width(size_t dimensions) const noexcept {
        switch (m_shape) {
        case BP_SHAPE_BOX:
        case BP_SHAPE_BOX_CAST:
            return 2 * dimensions;
        case BP_SHAPE_PLANES:
            return m_plane_count * (dimensions + 1);
        case BP_SHAPE_FRUSTUM:
            return 16;
        default:
            return dimensions;
        }
    }

    uint32_t m_shape, m_flags = 0;
    uint16_t m_plane_count = 0, m_depth = 0;
    size_t m_max_hits = 0;
    column m_shapes, m_directions, m_limits;
    bp_scope m_scope = scope();
    span<const bp_scope> m_scopes;
    span<const uint32_t> m_skip;
};

/** A hit of a bp::query. */
struct query_hit {
    size_t row;           /**< Which question it answers. */
    uint32_t id;          /**< The box. */
    double distance;      /**< The t of a cast, the distance of a nearest query, or else 0. */
    const double *normal; /**< With #BP_NORMALS, 2 or 3 numbers, as the dimensions; otherwise NULL. */
};

/** Owns a #bp_hits. Its spans are parallel, and valid until the next query or trim. */
class hits : public object<hits, bp_hits> {
public:
    using object::object;

    /** How many rows the query had. */
    size_t row_count() const noexcept { return lists().count; }

    /** The boxes that all rows hit, in turn. */
    span<const uint32_t> ids() const noexcept { return {lists().hits.ids, lists().hits.count}; }

    /** The boxes that one row hit. */
    span<const uint32_t> ids(size_t row) const noexcept { return of_row(ids(), row); }

    /** The t or the distance of each hit; empty for a shape that has neither. */
    span<const double> distances() const noexcept {
        const bp_hit_span &all = lists().hits;
        return {all.distances, all.distances ? all.count : 0};
    }

    /** Those of one row. */
    span<const double> distances(size_t row) const noexcept { return of_row(distances(), row); }

    /** bp_hits_lists(), which also has the normals, and where each row starts. */
    const bp_hit_lists &lists() const noexcept { return *bp_hits_lists(handle()); }

    /** bp_hits_trim(). */
    void trim() noexcept { bp_hits_trim(handle()); }

private:
    template <class T> span<T> of_row(span<T> all, size_t row) const noexcept {
        const size_t *starts = lists().starts;
        return all.empty() ? all : span<T>(all.data() + starts[row], starts[row + 1] - starts[row]);
    }
};

} // namespace bp

#endif
