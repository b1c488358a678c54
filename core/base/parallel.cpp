#include "core/base/parallel.h"

#include <cblas.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <memory>
#include <mutex>

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace phrasescope {

namespace {

std::atomic<int>& requestedThreads() {
    static std::atomic<int> threads = 0;
    return threads;
}

/// The most threads that suit `ulimit -v`, or 0 for any number. Each reserves about 200 MB of address space, for its
/// BLAS buffer and its heap, so one for each GiB leaves most of the space to the libraries and the data.
int threadsWithinAddressSpace() {
#ifdef __linux__
    if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY) {
        const auto cores = static_cast<rlim_t>(tbb::this_task_arena::max_concurrency());
        return static_cast<int>(std::clamp<rlim_t>(space.rlim_cur >> 30U, 1, cores));
    }
#endif
    return 0;
}

void runOnThreads(Index count, const std::function<void()>& work) {
#ifdef __SANITIZE_THREAD__ // the sanitizer cannot see TBB's synchronisation, and would report false races
    std::vector<std::future<void>> others;
    while (std::ssize(others) + 1 < std::min<Index>(count, threadCount())) {
        others.push_back(std::async(std::launch::async, work));
    }
    work();
    std::ranges::for_each(others, &std::future<void>::get);
#else
    tbb::parallel_for(Index{0}, count, [&](Index) { work(); });
#endif
}

} // namespace

int threadLimit() {
    return requestedThreads();
}

void setThreadCount(int threads) {
    requestedThreads() = threads;
    static std::unique_ptr<tbb::global_control> limit;
    limit.reset();
    if (const int most = threads > 0 ? threads : threadsWithinAddressSpace(); most > 0) {
        limit = std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism, most);
    }
}

int threadCount() {
    return std::min(tbb::this_task_arena::max_concurrency(),
                    static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism)));
}

void keepBlasSerial() {
    static std::once_flag once;
    std::call_once(once, [] { openblas_set_num_threads(1); });
}

void parallelFor(Index count, Index grain, const Progress& progress, const std::function<void(Index, Index)>& body) {
    keepBlasSerial();
    const Index chunks = chunkCount(count, grain);
    const Index workers = std::min<Index>(chunks, tbb::this_task_arena::max_concurrency());
    // Chunks are handed out in order, so that progress is even and a loop can put its largest chunks first.
    std::atomic<Index> next = 0;
    std::atomic<Index> finished = 0;
    runOnThreads(workers, [&] {
        try {
            for (Index chunk = next++; chunk < chunks; chunk = next++) {
                progress.check();
                body(chunk * grain, std::min(count, (chunk + 1) * grain));
                progress.advance(static_cast<double>(++finished) / static_cast<double>(chunks));
            }
        } catch (...) {
            next = chunks;
            throw;
        }
    });
}

} // namespace phrasescope
