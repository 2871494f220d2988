/** @file
 * Outcomes that the compiler does not let a caller drop. */
#ifndef BP_CPP_STATUS_HPP
#define BP_CPP_STATUS_HPP

#include <bp/core.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <utility>

namespace bp {

/** A #bp_status, and why the call failed. It is no bool, since in C a true status is a failure. */
class [[nodiscard]] status {
public:
    /** From a C call, and the error that it left if there is one. */
    constexpr explicit status(bp_status value = BP_OK, bp_error cause = {"", SIZE_MAX}) noexcept
        : m_code(value), m_cause(cause) {}

    /** Whether the call succeeded. */
    [[nodiscard]] constexpr bool ok() const noexcept { return m_code == BP_OK; }

    /** #BP_OK, or one of the errors. */
    [[nodiscard]] constexpr bp_status code() const noexcept { return m_code; }

    /** The cause, or else what the code means. Static and never NULL. */
    const char *message() const noexcept { return *m_cause.message ? m_cause.message : bp_status_string(m_code); }

    /** The first offending element of a batch, or SIZE_MAX. */
    constexpr size_t index() const noexcept { return m_cause.index; }

    /** After a failure, throws a bp::error; without exceptions, prints the message and aborts. */
    void check() const {
        if (!ok()) fail(m_code, m_cause);
    }

private:
    [[noreturn]] static void fail(bp_status value, bp_error cause);

    bp_status m_code;
    bp_error m_cause;
};

/** What bp::status::check() throws. */
class error : public std::exception {
public:
    /** From a status that is not ok. */
    explicit error(bp::status failure) noexcept : m_failure(failure) {}

    /** The failure. */
    bp::status status() const noexcept { return m_failure; }

    /** Its message. */
    const char *what() const noexcept override { return m_failure.message(); }

private:
    bp::status m_failure;
};

inline void status::fail(bp_status value, bp_error cause) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw error(status(value, cause));
#else
    (void)std::fprintf(stderr, "broadphase: %s\n", status(value, cause).message());
    std::abort();
#endif
}

/** A status, and a value if it is ok. */
template <class T> class [[nodiscard]] result : public status {
public:
    /** After a failure, answer is never given out. In braces, a call that writes it can be the first argument. */
    result(status outcome, T answer) noexcept : status(outcome), m_value(std::move(answer)) {}

    /** The value, after check(). */
    const T &value() const & {
        check();
        return m_value;
    }

    /** The same, moved out, so that it outlives the result in a range-for. */
    T value() && {
        check();
        return std::move(m_value);
    }

private:
    T m_value;
};

namespace detail {

inline status refusal(const char *message) noexcept { return status(BP_ERR_ARGUMENT, {message, SIZE_MAX}); }

inline status unequal_lengths() noexcept { return refusal("arrays that belong together differ in length"); }

} // namespace detail
} // namespace bp

#endif
