/** @file
 * Who owns the library's objects, and how they are created. */
#ifndef BP_CPP_OBJECT_HPP
#define BP_CPP_OBJECT_HPP

#include <bp/bp.h>
#include <bp/cpp/status.hpp>

#include <memory>
#include <utility>

namespace bp {

/** A #bp_config that starts from the defaults. */
struct config : bp_config {
    /** The defaults. */
    constexpr config() noexcept : bp_config() { size = sizeof(bp_config); }
};

/** Owns a pool of threads. It must outlive the objects that use it, and may be moved meanwhile. */
class pool {
public:
    /** bp_pool_create(), checked. */
    explicit pool(uint32_t count = 0) { status(bp_pool_create(count, &m_scheduler)).check(); }

    /** bp_pool_create(). */
    static result<pool> create(uint32_t count = 0) noexcept {
        bp_scheduler made = {};
        return {status(bp_pool_create(count, &made)), pool(made)};
    }

    /** Leaves other with no threads. */
    pool(pool &&other) noexcept : m_scheduler(std::exchange(other.m_scheduler, {})) {}

    /** Stops this pool's threads, and takes those of other. */
    pool &operator=(pool other) noexcept {
        std::swap(m_scheduler, other.m_scheduler);
        return *this;
    }

    ~pool() { bp_pool_destroy(&m_scheduler); }

    /** bp_pool_threads(). */
    uint32_t threads() const noexcept { return bp_pool_threads(&m_scheduler); }

    /** The default config, with all of this pool's threads. It is valid until the pool is moved. */
    bp::config config() const &noexcept {
        bp::config threaded;
        threaded.threads = threads();
        threaded.scheduler = &m_scheduler;
        return threaded;
    }

    /** The threads of a temporary would stop before the object is done with them. */
    bp::config config() && = delete;

private:
    explicit pool(const bp_scheduler &made) noexcept : m_scheduler(made) {}

    bp_scheduler m_scheduler = {};
};

namespace detail {

/* Overloads, not template arguments: the address of a DLL's function is no constant. */
#define BP_LIFE_CYCLE(type)                                                                                            \
    inline bp_status create(const bp_config *settings, bp_##type **out) noexcept {                                     \
        return bp_##type##_create(settings, out);                                                                      \
    }                                                                                                                  \
    inline void destroy(bp_##type *handle) noexcept { bp_##type##_destroy(handle); }                                   \
    inline bp_error error_of(const bp_##type *handle) noexcept { return bp_##type##_error(handle); }

BP_LIFE_CYCLE(hits)
BP_LIFE_CYCLE(neighbors)
BP_LIFE_CYCLE(octgrid)
BP_LIFE_CYCLE(pairs)
BP_LIFE_CYCLE(sap)
BP_LIFE_CYCLE(world)
#undef BP_LIFE_CYCLE

template <class Handle> status status_of(bp_status code, const Handle *handle) noexcept {
    return code == BP_OK ? status() : status(code, error_of(handle));
}

struct destroyer {
    template <class Handle> void operator()(Handle *handle) const noexcept { destroy(handle); }
};

} // namespace detail

/** What all objects share. Each can be moved but not copied, and one that was moved from acts as NULL does in C. */
template <class Self, class Handle> class object {
public:
    /** create(), checked. */
    object() : object(config()) {}

    /** create(), checked. */
    explicit object(const bp_config &settings) : m_handle(create(settings).value().release()) {}

    /** Takes over an object from C. */
    explicit object(Handle *adopted) noexcept : m_handle(adopted) {}

    /** Creates an object, or says why it cannot. */
    static result<Self> create(const bp_config &settings = config()) noexcept {
        Handle *made = nullptr;
        return {status(detail::create(&settings, &made)), Self(made)};
    }

    /** The object, for C calls. */
    Handle *handle() noexcept { return m_handle.get(); }

    /** The object, for C calls. */
    const Handle *handle() const noexcept { return m_handle.get(); }

    /** Hands the object over to the caller, who must destroy it. */
    [[nodiscard]] Handle *release() noexcept { return m_handle.release(); }

protected:
    /** The status of a call that leaves its error on this object. */
    status explain(bp_status code) const noexcept { return detail::status_of(code, handle()); }

private:
    std::unique_ptr<Handle, detail::destroyer> m_handle;
};

} // namespace bp

#endif
