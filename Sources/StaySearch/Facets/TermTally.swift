import StayIndex
import StaySystem

/// Counts of terms, added up over segments. It points at the segments' own text, and is valid while they are alive.
struct TermTally {
    typealias Entry = (text: Bytes, count: Int)

    /// In byte order, as each segment's terms are. No count is zero.
    private var entries: [Entry] = []

    /// Equal counts stay in byte order.
    var mostCommonFirst: [Entry] { entries.sorted { $0.count > $1.count } }

    mutating func add(_ terms: Range<Int>, of postings: Postings, count: (_ term: Int) throws -> Int) rethrows {
        var earlier = entries[...]
        entries = []
        entries.reserveCapacity(min(terms.count, 64))
        for term in terms {
            let text = postings.text(of: term)
            var count = try count(term)
            guard count > 0 else { continue }
            while earlier.first?.text.compare(text) ?? 0 < 0 { entries.append(earlier.removeFirst()) }
            if earlier.first?.text.equals(text) == true { count += earlier.removeFirst().count }
            entries.append((text, count))
        }
        if !earlier.isEmpty { entries += earlier }
    }
}
