#include "core/formats/npy.h"

#include "core/base/format.h"

#include <bit>
#include <ostream>

namespace phrasescope {

void writeNpy(std::ostream& out, Index rows, Index columns, const std::function<const float*(Index)>& row) {
    static_assert(std::endian::native == std::endian::little);
    // Ten bytes, then a description that is padded so that the numbers start at byte 128.
    constexpr char kDescriptionBytes = 118;
    const std::string description =
        formatted("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", rows, columns);
    out << "\x93NUMPY" << '\1' << '\0' << kDescriptionBytes << '\0'
        << formatted("{:{}}\n", description, kDescriptionBytes - 1);
    for (Index i = 0; i < rows; ++i) {
        out.write(reinterpret_cast<const char*>(row(i)), columns * Index{sizeof(float)});
    }
}

} // namespace phrasescope
