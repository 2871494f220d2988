/** @file
 * A view of an array. */
#ifndef BP_CPP_SPAN_HPP
#define BP_CPP_SPAN_HPP

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <type_traits>
#include <utility>

/** The C++ interface. bp/bp.hpp says how it follows the C one. */
namespace bp {

namespace detail {

/* A struct that only adds constructors to a C struct, as bp::filter does, can stand in its arrays. */
template <class Element, class T>
using if_array_of = std::enable_if_t<std::is_convertible_v<Element *, T *> && sizeof(Element) == sizeof(T)>;

template <class Range, class T>
using if_range_of = if_array_of<std::remove_pointer_t<decltype(std::data(std::declval<Range &>()))>, T>;

} // namespace detail

/** Elements that lie in a row, and that something else owns. */
template <class T> class span {
public:
    using value_type = std::remove_cv_t<T>; /**< As in a container. */

    /** No elements. */
    constexpr span() noexcept = default;

    /** So many elements from data on. */
    template <class Element, class = detail::if_array_of<Element, T>>
    constexpr span(Element *data, size_t size) noexcept : m_data(data), m_size(size) {}

    /** All of an array, a std::vector, a std::span or the like. */
    template <class Range, class = detail::if_range_of<Range, T>>
    constexpr span(Range &&range) noexcept // NOLINT(bugprone-forwarding-reference-overload): a span is such a range
        : span(std::data(range), static_cast<size_t>(std::size(range))) {}

    /** A list in braces, which lasts only for the call that it is an argument of. */
    constexpr span(std::initializer_list<value_type> list) noexcept : span(list.begin(), list.size()) {}

    /** @{ */
    /** As in std::span. */
    constexpr T *data() const noexcept { return m_data; }
    constexpr size_t size() const noexcept { return m_size; }
    constexpr bool empty() const noexcept { return m_size == 0; }
    constexpr T *begin() const noexcept { return m_data; }
    constexpr T *end() const noexcept { return m_data + m_size; }
    constexpr T &operator[](size_t index) const noexcept { return m_data[index]; }
    /** @} */

private:
    T *m_data = nullptr;
    size_t m_size = 0;
};

namespace detail {

template <class CSpan> auto to_span(CSpan view) noexcept {
    return span<std::remove_pointer_t<decltype(view.data)>>(view.data, view.count);
}

/* In C, an array that is left out is NULL. */
template <class T> T *data_or_null(span<T> optional) noexcept { return optional.empty() ? nullptr : optional.data(); }

template <class T> bool is_empty_or_has(span<T> optional, size_t count) noexcept {
    return optional.empty() || optional.size() == count;
}

} // namespace detail
} // namespace bp

#endif
