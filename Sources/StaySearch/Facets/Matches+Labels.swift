import StayIndex
import StayModel
import StaySystem

extension Matches {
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
        var inScope: Matches?
        return try keys.mostCommonFirst.prefix(limit).map { key in
            Facets.Count(
                value: try usualSpelling(of: key.text, in: indexes, inScope: &inScope).string, count: key.count)
        }
    }

    /// As most listings of the whole catalog, or of the scope, write it, so that it stays as filters change.
    /// The first in byte order on a tie.
    private func usualSpelling(of key: Bytes, in indexes: [LabelIndex], inScope: inout Matches?) throws -> Bytes {
        var first: Bytes?
        var isAlwaysTheSame = true
        for index in indexes {
            index.forEachSpelling(of: key) { spelling, _ in
                isAlwaysTheSame = isAlwaysTheSame && first?.equals(spelling) ?? true
                first = spelling
            }
        }
        if isAlwaysTheSame { return first ?? key }

        if context.scope != nil, inScope == nil { inScope = try Matches(Criteria(), in: context) }
        var written: [(text: Bytes, count: Int)] = []
        for (number, index) in indexes.enumerated() {
            index.forEachSpelling(of: key) { spelling, rows in
                let count = inScope?.parts[number].rows.count(in: rows()) ?? parts[number].part.liveCount(in: rows())
                written.append((spelling, count))
            }
        }
        written.sort { $0.text.compare($1.text) < 0 }
        for next in written.indices.dropFirst() where written[next].text.equals(written[next - 1].text) {
            written[next].count += written[next - 1].count
        }
        return written.min { $0.count > $1.count }?.text ?? key
    }
}
