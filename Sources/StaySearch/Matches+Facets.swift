import StayIndex
import StayModel
import StaySystem

extension Matches {
    private static let amenityFacetLength = 50

    package func facets(_ wanted: Set<Facet>) throws -> Facets {
        var facets = Facets()
        if wanted.contains(.amenities) {
            facets.amenities = try labelCounts(in: \.amenities, limit: Self.amenityFacetLength)
        }
        if wanted.contains(.category) {
            let matches = criteria.categories.isEmpty ? self : try with { $0.categories = [] }
            facets.category = try matches.labelCounts(in: \.categories, limit: .max)
        }
        if wanted.contains(.price) {
            let isPriced = criteria.filter.minPrice != nil || criteria.filter.maxPrice != nil
            let matches =
                isPriced
                ? try with {
                    $0.filter.minPrice = nil
                    $0.filter.maxPrice = nil
                } : self
            facets.price = try PriceHistogram(of: matches).buckets
        }
        return facets
    }

    /// The most common labels among the matches; equal counts go by the folded label.
    func labelCounts(in field: (Segment) -> LabelIndex, limit: Int) throws -> [Facets.Count] {
        let indexes = parts.map { field($0.part.segment) }
        var keys = TermTally()
        for (part, index) in zip(parts, indexes) where part.rows.count > 0 {
            try keys.add(index.keys.terms, of: index.keys) { term in
                try context.deadline.check()
                return part.rows.count(in: index.keys.rows(of: term))
            }
        }
        // A label is shown as most listings of the whole catalog write it, so that it stays as filters change.
        var spellings = TermTally()
        var prefix = [UInt8]()
        return keys.mostCommonFirst.prefix(limit).map { key in
            spellings.removeAll()
            prefix.replaceSubrange(prefix.indices, with: key.text)
            prefix.append(0)
            for position in indexes.indices {
                let postings = indexes[position].spellings
                spellings.add(postings.terms(startingWith: prefix), of: postings) {
                    parts[position].part.liveCount(of: $0, in: postings)
                }
            }
            let usual = spellings.mostCommon?.text.dropFirst(prefix.count) ?? key.text[...]
            return Facets.Count(
                value: String(decoding: Bytes(rebasing: usual), as: UTF8.self), count: key.count)
        }
    }
}
