/** @file
 * Pairs that compare and hash, and the set of bp/pairs.h. */
#ifndef BP_CPP_PAIRS_HPP
#define BP_CPP_PAIRS_HPP

#include <bp/cpp/inputs.hpp>
#include <bp/cpp/object.hpp>

#include <functional>

/** @{ */
/** By (a, b), which is the order of every sorted result. */
constexpr bool operator==(bp_pair x, bp_pair y) noexcept { return x.a == y.a && x.b == y.b; }
constexpr bool operator<(bp_pair x, bp_pair y) noexcept { return x.a != y.a ? x.a < y.a : x.b < y.b; }
constexpr bool operator!=(bp_pair x, bp_pair y) noexcept { return !(x == y); }
constexpr bool operator>(bp_pair x, bp_pair y) noexcept { return y < x; }
constexpr bool operator<=(bp_pair x, bp_pair y) noexcept { return !(y < x); }
constexpr bool operator>=(bp_pair x, bp_pair y) noexcept { return !(x < y); }
/** @} */

namespace std {

/** So that a pair can be a key. */
template <> struct hash<bp_pair> {
    /** Both ids reach the low bits, which are all that some tables read. */
    size_t operator()(bp_pair ids) const noexcept {
        const uint64_t mixed = (uint64_t{ids.a} << 32 | ids.b) * 0x9E3779B97F4A7C15U;
        return static_cast<size_t>(mixed ^ mixed >> 32);
    }
};

} // namespace std

namespace bp {

/** Owns a #bp_pairs. It is a range of bp::pair. */
class pairs : public object<pairs, bp_pairs> {
public:
    using object::object;

    /** @{ */
    /** The pairs of bp_pairs_span(), valid until the set next changes. */
    const pair *data() const noexcept { return bp_pairs_span(handle()).data; }
    size_t size() const noexcept { return bp_pairs_span(handle()).count; }
    bool empty() const noexcept { return size() == 0; }
    const pair *begin() const noexcept { return data(); }
    const pair *end() const noexcept { return detail::to_span(bp_pairs_span(handle())).end(); }
    /** @} */

    /** @{ */
    /** As in bp/pairs.h. */
    status trim() noexcept { return explain(bp_pairs_trim(handle())); }
    status clear(uint32_t new_kind = BP_PAIRS_WITHIN) noexcept { return explain(bp_pairs_clear(handle(), new_kind)); }
    uint32_t kind() const noexcept { return bp_pairs_kind(handle()); }
    status insert(pair ids) noexcept { return explain(bp_pairs_insert(handle(), ids.a, ids.b)); }
    status remove(pair ids) noexcept { return explain(bp_pairs_remove(handle(), ids.a, ids.b)); }
    bool contains(pair ids) noexcept { return bp_pairs_contains(handle(), ids.a, ids.b) != 0; }
    status sort() noexcept { return explain(bp_pairs_sort(handle())); }

    status set_value(pair ids, uint64_t value) noexcept {
        return explain(bp_pairs_set_value(handle(), ids.a, ids.b, value));
    }

    result<uint64_t> get_value(pair ids) noexcept {
        uint64_t value = 0;
        return {explain(bp_pairs_get_value(handle(), ids.a, ids.b, &value)), value};
    }

    result<span<const uint32_t>> partners(uint32_t id, uint32_t side = BP_SIDE_FIRST) noexcept {
        bp_id_span found = {};
        return {explain(bp_pairs_partners(handle(), id, side, &found)), detail::to_span(found)};
    }

    status narrow_to_spheres(span<const sphere> first, span<const sphere> second = {}) noexcept {
        return explain(bp_pairs_narrow_to_spheres(handle(), first.data(), first.size(), second.data(), second.size()));
    }

    static status diff(pairs &previous, pairs &current, pairs &begun, pairs &ended) noexcept {
        return current.explain(bp_pairs_diff(previous.handle(), current.handle(), begun.handle(), ended.handle()));
    }
    /** @} */
};

} // namespace bp

#endif
