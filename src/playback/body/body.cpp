#include "playback/body/body.h"

#include "playback/body/writer.h"

#include <algorithm>

namespace ClipKit::Internal {

void Body::addClaim(Writer *writer, uint32_t first)
{
    m_claims.append(Claim{writer, first});
}

void Body::removeClaim(const Writer *writer)
{
    m_claims.removeIf([writer](const Claim &claim) { return claim.writer == writer; });
    outdateWriters();
}

void Body::reorder()
{
    const auto orderOf = [](const Claim &claim) { return claim.writer->order(); };
    if (!std::ranges::is_sorted(m_claims, {}, orderOf))
        std::ranges::sort(m_claims, {}, orderOf);
    outdateWriters();
}

void Body::outdateWriters() const
{
    for (const Claim &claim : m_claims)
        claim.writer->outdate();
}

} // namespace ClipKit::Internal
