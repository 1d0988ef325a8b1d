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
        var next = 0
        for term in terms {
            let text = postings.text(of: term)
            let count = try count(term)
            guard count > 0 else { continue }
            while next < entries.count, entries[next].text.compare(text) < 0 { next += 1 }
            if next < entries.count, entries[next].text.equals(text) {
                entries[next].count += count
            } else {
                entries.insert((text, count), at: next)
            }
            next += 1
        }
    }
}
