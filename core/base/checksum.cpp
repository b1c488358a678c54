#include "core/base/checksum.h"

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/format.h"

#include <openssl/evp.h>

#include <array>
#include <fstream>

namespace phrasescope {
namespace {

class Digest {
public:
    explicit Digest(const EVP_MD* kind = EVP_sha256()) {
        require(m_context ? EVP_DigestInit_ex(m_context.get(), kind, nullptr) : 0);
    }

    void add(std::string_view bytes) { require(EVP_DigestUpdate(m_context.get(), bytes.data(), bytes.size())); }

    std::string finish() {
        std::array<unsigned char, 32> digest{};
        unsigned size = 0;
        require(EVP_DigestFinal_ex(m_context.get(), digest.data(), &size));
        constexpr std::string_view kDigits = "0123456789abcdef";
        std::string hex;
        for (const unsigned char byte : digest) {
            hex += {kDigits[byte / 16], kDigits[byte % 16]};
        }
        return hex.substr(0, 2 * std::size_t{size});
    }

private:
    static void require(int status) {
        if (status != 1) {
            throw Error("OpenSSL could not compute a checksum");
        }
    }

    std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> m_context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

} // namespace

std::string checksum(std::string_view bytes) {
    Digest hash;
    hash.add(bytes);
    return hash.finish();
}

std::string gitChecksum(std::string_view bytes) {
    Digest hash(EVP_sha1());
    hash.add(formatted("blob {}", bytes.size()) + '\0');
    hash.add(bytes);
    return hash.finish();
}

std::string fileChecksum(const std::filesystem::path& path, const Progress& progress) {
    requireFile(path);
    std::ifstream file(path, std::ios::binary);
    std::string buffer(std::size_t{1} << 20U, '\0');
    Digest hash;
    while (file.read(buffer.data(), std::ssize(buffer)) || file.gcount() > 0) {
        progress.check();
        hash.add({buffer.data(), static_cast<std::size_t>(file.gcount())});
    }
    if (!file.eof()) {
        throw systemError(path, "cannot be read");
    }
    return hash.finish();
}

} // namespace phrasescope
