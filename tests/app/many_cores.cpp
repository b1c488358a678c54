// Preloaded into a program, this shows it a machine of 128 cores.

#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

namespace {

constexpr int kCores = 128;
constinit cpu_set_t chosen{}; ///< empty until the program sets its affinity

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name): the C library's
// names
extern "C" long sysconf(int name) noexcept {
    if (name == _SC_NPROCESSORS_CONF || name == _SC_NPROCESSORS_ONLN) {
        return kCores;
    }
    return reinterpret_cast<long (*)(int)>(dlsym(RTLD_NEXT, "sysconf"))(name);
}

extern "C" int sched_setaffinity(pid_t, std::size_t size, const cpu_set_t* cores) noexcept {
    std::memcpy(&chosen, cores, std::min(size, sizeof chosen));
    return 0;
}

extern "C" int sched_getaffinity(pid_t, std::size_t size, cpu_set_t* cores) noexcept {
    CPU_ZERO_S(size, cores);
    for (int core = 0; core < kCores; ++core) {
        if (CPU_COUNT(&chosen) == 0 || CPU_ISSET(core, &chosen) != 0) {
            CPU_SET_S(core, size, cores);
        }
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name)
