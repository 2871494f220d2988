/** @file
 * Turns any callable into a C visitor. No exception passes through the library: it stops the visit, and is thrown
 * again once the C call has returned. */
#ifndef BP_CPP_VISIT_HPP
#define BP_CPP_VISIT_HPP

#include <bp/core.h>

#include <exception>
#include <limits>
#include <optional>
#include <type_traits>

namespace bp::detail {

/* Volatile, since under -ffast-math a compiler may drop code in which it sees either value. */
inline const volatile float no_limit = std::numeric_limits<float>::infinity();
inline const volatile double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class Visit> class visitor {
public:
    explicit visitor(Visit &visit) noexcept : m_visit(visit) {}

    /* Returns what step(the callable) does, or `stop` if that throws. */
    template <class Reply, class Step> static Reply call(void *user, [[maybe_unused]] Reply stop, Step step) noexcept {
        visitor &self = *static_cast<visitor *>(user);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            return step(self.m_visit);
        } catch (...) {
            self.m_thrown = std::current_exception();
            return stop;
        }
#else
        return step(self.m_visit);
#endif
    }

    /* Takes the status of the C call that this was the user data of. */
    bp_status finish(bp_status code) const {
        if (m_thrown) std::rethrow_exception(*m_thrown);
        return code;
    }

private:
    Visit &m_visit;
    std::optional<std::exception_ptr> m_thrown; // with MSVC, even a null exception_ptr costs two calls
};

template <class Visit, class... Arguments> bool goes_on(Visit &visit, const Arguments &...arguments) {
    using reply = decltype(visit(arguments...));
    if constexpr (std::is_void_v<reply>) {
        visit(arguments...);
        return true;
    } else {
        static_assert(std::is_same_v<reply, bool>, "a visitor returns nothing, or a bool that is false to stop");
        return visit(arguments...);
    }
}

/* A bp_pair_visitor or a bp_id_visitor. */
template <class Visit, class Item> int BP_CALL visit_each(void *user, const Item *items, size_t count) noexcept {
    return visitor<Visit>::call(user, 0, [&](Visit &visit) {
        for (size_t i = 0; i < count; i++)
            if (!goes_on(visit, items[i])) return 0;
        return 1;
    });
}

} // namespace bp::detail

#endif
