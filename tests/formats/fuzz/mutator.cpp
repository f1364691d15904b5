// The JSON and YAML parsers are not instrumented, and turn away most changes to single bytes. To
// get past them, half of the mutations swap a whole word or number, or drop or repeat a line.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maximumSize);

namespace {

constexpr std::array TellingWords{
    "0",     "1",        "2",         "3",          "4",          "-1",       "0.5",   "-0.5",
    "1e-40", "1e-7",     "1e9",       "1e29",       "-1e29",      "1e39",     "1e300", "255",
    "65536", "5120",     "5121",      "5123",       "5125",       "null",     "[]",    "{}",
    "true",  "Infinity", "-Infinity", "2147483647", "4294967296", "1.0000001"};

/// The start and length of the first run at or after `from`.
std::pair<size_t, size_t> runAt(const std::string &text, size_t from, const char *characters)
{
    size_t start = text.find_first_of(characters, from);
    if (start == std::string::npos)
        return {0, 0};
    start = text.find_last_not_of(characters, start) + 1;
    return {start, std::min(text.find_first_not_of(characters, start), text.size()) - start};
}

} // namespace

extern "C" __attribute__((visibility("default"))) size_t LLVMFuzzerCustomMutator(uint8_t *data,
                                                                                 size_t size,
                                                                                 size_t maximumSize,
                                                                                 unsigned seed)
{
    std::minstd_rand random(seed);
    const auto choice = random() % 12;
    if (size == 0 || choice >= 6)
        return LLVMFuzzerMutate(data, size, maximumSize);

    constexpr const char *Digits = "0123456789.-";
    constexpr const char *Letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
    std::string text(data, data + size);
    const size_t at = random() % size;
    const size_t other = random() % size;
    if (choice < 3) {
        const auto [start, length] = runAt(text, at, Digits);
        text.replace(start, length, TellingWords[random() % TellingWords.size()]);
    } else if (choice == 3) {
        const auto [start, length] = runAt(text, at, Letters);
        const auto [otherStart, otherLength] = runAt(text, other, Letters);
        text.replace(start, length, text.substr(otherStart, otherLength));
    } else {
        const size_t start = text.rfind('\n', at) + 1;
        const size_t length = std::min(text.find('\n', start), size) + 1 - start;
        if (choice == 4)
            text.erase(start, length);
        else
            text.insert(text.rfind('\n', other) + 1, text.substr(start, length));
    }
    text.resize(std::min(text.size(), maximumSize));
    std::copy(text.begin(), text.end(), data);
    return text.size();
}
