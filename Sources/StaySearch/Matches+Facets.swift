import StayIndex
import StayModel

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
            let matches = isPriced ? try with { ($0.filter.minPrice, $0.filter.maxPrice) = (nil, nil) } : self
            facets.price = try PriceHistogram(of: matches).buckets
        }
        return facets
    }

    /// The most common labels among the matches; equal counts go by the folded label.
    func labelCounts(in field: (Segment) -> LabelIndex, limit: Int) throws -> [Facets.Count] {
        var counts: [[UInt8]: Int] = [:]
        for part in parts where part.rows.count > 0 {
            let keys = field(part.part.segment).keys
            for term in keys.terms {
                try context.deadline.check()
                let count = part.rows.count(in: keys.rows(of: term))
                if count > 0 { counts[[UInt8](keys.text(of: term)), default: 0] += count }
            }
        }
        return counts.mostCommonFirst().prefix(limit).map { key, count in
            Facets.Count(value: usualSpelling(of: key, in: field), count: count)
        }
    }

    /// How most listings of the whole catalog write a label, so that a chip keeps its text as filters change.
    private func usualSpelling(of key: [UInt8], in field: (Segment) -> LabelIndex) -> String {
        let prefix = key + [0]
        var found: [(part: Int, term: Int, text: UnsafeRawBufferPointer)] = []
        for index in parts.indices {
            let spellings = field(parts[index].part.segment).spellings
            for term in spellings.terms(startingWith: prefix) { found.append((index, term, spellings.text(of: term))) }
        }
        var usual = found.first.map { [UInt8]($0.text) } ?? prefix
        if !found.allSatisfy({ $0.text.elementsEqual(usual) }) {
            var counts: [[UInt8]: Int] = [:]
            for (index, term, text) in found {
                let part = parts[index].part
                counts[[UInt8](text), default: 0] += part.liveCount(of: term, in: field(part.segment).spellings)
            }
            usual = counts.mostCommonFirst()[0].key
        }
        return String(decoding: usual.dropFirst(prefix.count), as: UTF8.self)
    }
}

extension [[UInt8]: Int] {
    fileprivate func mostCommonFirst() -> [Element] {
        sorted { $0.value != $1.value ? $0.value > $1.value : $0.key.lexicographicallyPrecedes($1.key) }
    }
}
