import StaySupport

/// The rows that have each of a sorted set of terms: a bitmap for a common term, a sorted list for a rare one.
package struct Postings: Sendable {
    package enum Rows {
        case bitmap(Bitmap)
        case list(Column<UInt32>)

        func forEachRow(_ body: (Int) -> Void) {
            switch self {
            case .bitmap(let rows): rows.forEachRow(body)
            case .list(let rows): for row in rows { body(Int(row)) }
            }
        }
    }

    private struct Entry: BitwiseCopyable {
        let textStart, textCount, rowsStart, rowCount: Int
    }

    private let entries: Column<Entry>
    private let text: Column<UInt8>
    private let lists: Column<UInt32>
    private let bitmaps: Column<UInt64>
    private let shape: Shape

    init(_ name: String, in sections: Sections, shape: Shape) {
        entries = sections.column(name + ".terms")
        text = sections.column(name + ".text")
        lists = sections.column(name + ".lists")
        bitmaps = sections.column(name + ".bitmaps")
        self.shape = shape
    }

    package var terms: Range<Int> { entries.indices }

    package func text(of term: Int) -> Bytes {
        text.part(from: entries[term].textStart, count: entries[term].textCount).bytes
    }

    package func rows(of term: Int) -> Rows {
        let entry = entries[term]
        return Self.isCommon(entry.rowCount, in: shape)
            ? .bitmap(bitmaps.part(from: entry.rowsStart, count: shape.paddedWordCount))
            : .list(lists.part(from: entry.rowsStart, count: entry.rowCount))
    }

    package func rowCount(of term: Int) -> Int { entries[term].rowCount }

    /// The one term that is `sought`, or none.
    package func terms(equalTo sought: [UInt8]) -> Range<Int> {
        let first = terms.partitionPoint { compare(text(of: $0), sought) >= 0 }
        return first..<(first < entries.count && compare(text(of: first), sought) == 0 ? first + 1 : first)
    }

    package func terms(startingWith prefix: [UInt8]) -> Range<Int> {
        let first = terms.partitionPoint { compare(text(of: $0), prefix) >= 0 }
        func isBeyond(_ term: Int) -> Bool {
            compare(Bytes(rebasing: text(of: term).prefix(prefix.count)), prefix) != 0
        }
        // Few terms share a prefix as a rule, so the end is looked for close by first.
        let nearby = min(first + 2, entries.count)
        return
            first..<(nearby == entries.count || isBeyond(nearby) ? first..<nearby : nearby..<entries.count)
            .partitionPoint(where: isBeyond)
    }

    private func compare(_ term: Bytes, _ sought: [UInt8]) -> Int {
        sought.withBytes(term.compare)
    }

    /// From one row in 96, a bitmap is the quicker form to count, at three times a list's size. Its padding counts too,
    /// or every term of a small segment would have one.
    private static func isCommon(_ count: Int, in shape: Shape) -> Bool { count * 96 >= shape.paddedWordCount * 64 }
}

extension Postings {
    struct Builder: ~Copyable {
        private struct Tally: BitwiseCopyable {
            var lastRow: Int32 = -1
            /// Negative once its rows are not to be stored.
            var count: Int32 = 0
        }

        /// Their numbers are the handles for `add`, which callers may keep to save looking a term up again.
        private(set) var terms = ByteSet()
        private var tallies = GrowingColumn<Tally>()
        /// The complement of each row, and then the numbers of its terms.
        private var log = GrowingColumn<Int32>()
        private var lastRow: Int32 = -1

        mutating func number(of term: [UInt8]) -> Int {
            term.withBytes { term in
                if let number = terms.number(of: term) { return number }
                tallies.append(Tally())
                return terms.insert(term)
            }
        }

        /// Rows come in ascending order; a repeat is ignored.
        @inline(__always)
        mutating func add(row: Int, to number: Int) {
            let (row, tally) = (Int32(truncatingIfNeeded: row), tallies.all[number])
            guard tally.lastRow != row else { return }
            tallies.all[number] = Tally(lastRow: row, count: tally.count &+ 1)
            if row != lastRow { log.append(~row) }
            lastRow = row
            log.append(Int32(truncatingIfNeeded: number))
        }

        mutating func removeRows(of number: Int) { tallies.all[number].count = -1 }

        func build(_ name: String, into sections: SectionWriter, shape: Shape) {
            let order = GrowingColumn(ranking: terms.count) { terms.key($0) }
            let entries: MutableColumn<Entry> = sections.allocate(name + ".terms", count: terms.count)
            // For each term: where its next row goes, or the complement of its bitmap's first word. Nil for neither.
            var targets = [Int?](repeating: nil, count: terms.count)
            var (text, listed, words) = ([UInt8](), 0, 0)
            for (place, term) in order.all.readOnly.enumerated() {
                let (key, count) = (terms.key(term.place), max(0, Int(tallies.all[term.place].count)))
                let isBitmap = isCommon(count, in: shape)
                entries[place] = Entry(
                    textStart: text.count, textCount: key.count, rowsStart: isBitmap ? words : listed, rowCount: count)
                text += key
                if count > 0 { targets[term.place] = isBitmap ? ~words : listed }
                if isBitmap { words += shape.paddedWordCount } else { listed += count }
            }
            _ = consume order
            sections.store(name + ".text", text)
            let bitmaps: MutableBitmap = sections.allocate(name + ".bitmaps", count: words)
            let lists: MutableColumn<UInt32> = sections.allocate(name + ".lists", count: listed)
            var row = 0
            for number in log.all.readOnly {
                guard number >= 0 else {
                    row = Int(~number)
                    continue
                }
                guard let target = targets[Int(number)] else { continue }
                if target < 0 {
                    bitmaps[~target &+ row >> 6] |= 1 &<< UInt64(truncatingIfNeeded: row)
                } else {
                    lists[target] = UInt32(truncatingIfNeeded: row)
                    targets[Int(number)] = target &+ 1
                }
            }
        }
    }
}
