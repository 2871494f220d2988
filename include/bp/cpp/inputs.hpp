/** @file
 * The structs that calls take, with their defaults, sizes and types filled in; and ways to make a box.
 *
 * Each struct derives from the C struct of its name, whose other fields are set as in C. Arrays are not copied. */
#ifndef BP_CPP_INPUTS_HPP
#define BP_CPP_INPUTS_HPP

#include <bp/bp.h>
#include <bp/cpp/span.hpp>
#include <bp/cpp/status.hpp>

#include <array>
#include <type_traits>

namespace bp {

using aabb = bp_aabb;     /**< As in C. */
using cast = bp_cast;     /**< As in C. */
using hit = bp_hit;       /**< As in C. */
using pair = bp_pair;     /**< As in C, and it compares and hashes. */
using plane = bp_plane;   /**< As in C. */
using sphere = bp_sphere; /**< As in C. */

/** The mask that meets every category. */
inline constexpr uint64_t all_categories = UINT64_MAX;

/** Three numbers as an argument: in braces, in a std::array, or where a pointer points. */
template <class Real> struct vec3 {
    Real xyz[3]; /**< A copy of them. */

    /** From numbers. */
    constexpr vec3(Real x, Real y, Real z) noexcept : xyz{x, y, z} {}

    /** From an array that converts without loss. */
    template <class From> constexpr vec3(const From *from) noexcept : xyz{from[0], from[1], from[2]} {
        static_assert(sizeof(From) <= sizeof(Real), "this call takes floats: bp::query takes doubles");
    }

    /** From an array that converts without loss. */
    template <class From> constexpr vec3(const std::array<From, 3> &from) noexcept : vec3(from.data()) {}
};

/** A #bp_filter that starts from #BP_FILTER_DEFAULT. */
struct filter : bp_filter {
    /** Category 1, which pairs with everything. */
    constexpr filter() noexcept : bp_filter BP_FILTER_DEFAULT {}

    /** From C. */
    constexpr filter(const bp_filter &from) noexcept : bp_filter(from) {}

    /** @{ */
    /** A copy with one field changed. */
    [[nodiscard]] constexpr filter with_category(uint64_t own) const noexcept {
        return bp_filter{own, mask, group, space, flags};
    }
    [[nodiscard]] constexpr filter with_mask(uint64_t own) const noexcept {
        return bp_filter{category, own, group, space, flags};
    }
    [[nodiscard]] constexpr filter with_group(uint32_t own) const noexcept {
        return bp_filter{category, mask, own, space, flags};
    }
    [[nodiscard]] constexpr filter with_space(uint16_t own) const noexcept {
        return bp_filter{category, mask, group, own, flags};
    }
    [[nodiscard]] constexpr filter as_static() const noexcept {
        return bp_filter{category, mask, group, space, BP_FILTER_STATIC};
    }
    /** @} */
};

/** A #bp_scope that starts from #BP_SCOPE_DEFAULT. */
struct scope : bp_scope {
    /** It sees every box that has a category. */
    constexpr scope() noexcept : bp_scope BP_SCOPE_DEFAULT {}

    /** From C. */
    constexpr scope(const bp_scope &from) noexcept : bp_scope(from) {}

    /** @{ */
    /** A copy with one field changed. */
    [[nodiscard]] constexpr scope with_mask(uint64_t bits) const noexcept {
        return bp_scope{bits, group, space, flags};
    }
    [[nodiscard]] constexpr scope with_group(uint32_t own) const noexcept { return bp_scope{mask, own, space, flags}; }
    [[nodiscard]] constexpr scope with_space(uint16_t own) const noexcept { return bp_scope{mask, group, own, flags}; }
    /** @} */
};

namespace detail {

template <class Real> constexpr uint32_t type_of() noexcept {
    static_assert(std::is_same_v<Real, float> || std::is_same_v<Real, double>, "coordinates are float or double");
    return std::is_same_v<Real, double> ? BP_DOUBLE : BP_FLOAT;
}

template <class Struct> constexpr Struct sized() noexcept {
    Struct zeroed = {};
    zeroed.size = sizeof zeroed;
    return zeroed;
}

template <class Real, class Struct> constexpr Struct typed(uint32_t dimensions) noexcept {
    Struct made = sized<Struct>();
    made.type = type_of<Real>();
    made.dimensions = dimensions;
    return made;
}

} // namespace detail

/** A #bp_box_array. */
struct box_array : bp_box_array {
    /** So many packed rows of floats or doubles, in 2 or 3 dimensions. */
    template <class Real>
    box_array(const Real *rows, size_t row_count, uint32_t axes) noexcept
        : bp_box_array(detail::typed<Real, bp_box_array>(axes)) {
        boxes = rows;
        count = row_count;
    }

    /** Boxes of floats in 3 dimensions. */
    explicit box_array(span<const aabb> rows) noexcept
        : box_array(static_cast<const float *>(nullptr), rows.size(), 3) {
        boxes = rows.data();
    }
};

/** A #bp_sphere_array. */
struct sphere_array : bp_sphere_array {
    /** So many packed centres of floats or doubles, in 2 or 3 dimensions, with one radius for all. */
    template <class Real>
    sphere_array(const Real *rows, size_t row_count, uint32_t axes, double shared_radius = 0) noexcept
        : bp_sphere_array(detail::typed<Real, bp_sphere_array>(axes)) {
        centers = rows;
        count = row_count;
        radius = shared_radius;
    }

    /** The same with a radius for each. */
    template <class Real, class Radius>
    sphere_array(const Real *rows, size_t row_count, uint32_t axes, const Radius *own_radii) noexcept
        : sphere_array(rows, row_count, axes) {
        radii = own_radii;
        radius_type = detail::type_of<Radius>() == BP_DOUBLE ? uint32_t{BP_DOUBLE} : uint32_t{BP_FLOAT_RADII};
    }
};

/** A #bp_periodic_cell. */
struct periodic_cell : bp_periodic_cell {
    /** A cell of three vectors. */
    periodic_cell(vec3<double> a, vec3<double> b, vec3<double> c) noexcept
        : bp_periodic_cell(detail::sized<bp_periodic_cell>()) {
        for (int axis = 0; axis < 3; axis++) {
            vectors[0][axis] = a.xyz[axis];
            vectors[1][axis] = b.xyz[axis];
            vectors[2][axis] = c.xyz[axis];
        }
    }

    /** An upright box with these sides. */
    periodic_cell(double x, double y, double z) noexcept : periodic_cell({x, 0, 0}, {0, y, 0}, {0, 0, z}) {}
};

/** A #bp_neighbor_search. */
struct neighbor_search : bp_neighbor_search {
    /** Within one set, which must outlive this. */
    explicit neighbor_search(const bp_sphere_array &spheres, uint32_t wanted = 0) noexcept
        : bp_neighbor_search(detail::sized<bp_neighbor_search>()) {
        first = &spheres;
        flags = wanted;
    }

    /** A temporary would not. */
    explicit neighbor_search(const bp_sphere_array &&, uint32_t = 0) = delete;
};

/** A #bp_mesh with coordinates and vertex indices of these types. */
template <class Real, class Index = uint32_t> struct mesh : bp_mesh {
    static_assert(std::is_integral_v<Index>, "a vertex index is an integer");

    /** So many packed vertices in 2 or 3 dimensions. at_end is NULL for a mesh at rest. */
    mesh(const Real *at_start, const std::remove_cv_t<Real> *at_end, size_t vertices, uint32_t axes) noexcept
        : bp_mesh(detail::typed<Real, bp_mesh>(axes)) {
        index_size = sizeof(Index);
        start = at_start;
        end = at_end;
        vertex_count = vertices;
    }

    /** So many faces of three indices each. */
    void set_faces(const Index *indices, size_t count) noexcept {
        faces = indices;
        face_count = count;
    }

    /** So many edges of two indices each. */
    void set_edges(const Index *indices, size_t count) noexcept {
        edges = indices;
        edge_count = count;
    }

    /** The edges that bp::sap::find_edges() found. */
    void set_edges(span<const pair> found) noexcept {
        static_assert(sizeof(Index) == sizeof(uint32_t), "pairs are edges only in a mesh of 32-bit indices");
        edges = found.data();
        edge_count = found.size();
    }
};

/** bp_aabb_from_sphere(). */
inline result<aabb> aabb_from_sphere(vec3<float> center, float radius) noexcept {
    aabb out = {};
    return {status(bp_aabb_from_sphere(center.xyz, radius, &out)), out};
}

/** bp_aabb_grow(). */
inline result<aabb> aabb_grow(const aabb &box, float margin) noexcept {
    aabb out = {};
    return {status(bp_aabb_grow(&box, margin, &out)), out};
}

/** bp_aabb_sweep(). */
inline result<aabb> aabb_sweep(const aabb &from, const aabb &to) noexcept {
    aabb out = {};
    return {status(bp_aabb_sweep(&from, &to, &out)), out};
}

/** bp_aabb_from_doubles(). */
inline result<aabb> aabb_from_doubles(vec3<double> low, vec3<double> high, vec3<double> origin = {0, 0, 0}) noexcept {
    aabb out = {};
    return {status(bp_aabb_from_doubles(low.xyz, high.xyz, origin.xyz, &out)), out};
}

/** bp_aabb_transform(). */
inline result<aabb> aabb_transform(const aabb &box, const float matrix[16]) noexcept {
    aabb out = {};
    return {status(bp_aabb_transform(&box, matrix, &out)), out};
}

/** bp_aabbs_from_spheres(). */
inline status aabbs_from_spheres(span<const sphere> spheres, span<aabb> out) noexcept {
    if (spheres.size() != out.size()) return detail::unequal_lengths();
    return status(bp_aabbs_from_spheres(spheres.data(), out.size(), out.data()));
}

/** bp_aabbs_from_doubles(). */
inline status aabbs_from_doubles(span<const double> edges, span<aabb> out, vec3<double> origin = {0, 0, 0}) noexcept {
    if (edges.size() != 6 * out.size()) return detail::unequal_lengths();
    return status(bp_aabbs_from_doubles(edges.data(), out.size(), origin.xyz, out.data()));
}

/** bp_aabbs_transform(). */
inline status aabbs_transform(span<const aabb> boxes, span<const float> matrices, span<aabb> out) noexcept {
    const size_t matrix_count = matrices.size() / 16;
    if (matrices.size() % 16 != 0 || out.size() != (boxes.size() == 1 ? matrix_count : boxes.size()))
        return detail::unequal_lengths();
    return status(bp_aabbs_transform(boxes.data(), boxes.size(), matrices.data(), matrix_count, out.data()));
}

} // namespace bp

#endif
