import StayRecords
import StaySupport

/// The rows of each label of one field. Spellings that fold alike are one label.
package struct LabelIndex: Sendable {
    /// By `Folding.label`.
    package let keys: Postings
    /// The rows that have any label.
    let present: Bitmap
    /// By the key, a zero byte and the label as written. A key's only spelling has no rows here: they are the key's.
    private let spellings: Postings

    init(_ name: String, in sections: Sections, shape: Shape) {
        keys = Postings(name, in: sections, shape: shape)
        present = sections.column(name + ".present", count: shape.paddedWordCount)
        spellings = Postings(name + ".spellings", in: sections, shape: shape)
    }

    /// Gives each way in which a key is written, with the rows that write it so.
    package func forEachSpelling(of key: Bytes, _ body: (Bytes, _ rows: () -> Postings.Rows) -> Void) {
        // A zero byte sorts first, so the key's spellings come straight after where the key itself would.
        let first = spellings.terms.partitionPoint { spellings.text(of: $0).compare(key) > 0 }
        let terms = (first..<spellings.terms.upperBound).prefix { term in
            let text = spellings.text(of: term)
            return text.count > key.count && text[key.count] == 0 && text.part(0..<key.count).equals(key)
        }
        for term in terms {
            body(Bytes(rebasing: spellings.text(of: term).dropFirst(key.count + 1))) {
                terms.count > 1 ? spellings.rows(of: term) : keys.rows(of: keys.terms(equalTo: key.array).lowerBound)
            }
        }
    }

    final class Builder: FieldColumnBuilder {
        private let name: String
        private let shape: Shape
        private var keys = Postings.Builder()
        private var spellings = Postings.Builder()
        private var present = GrowingColumn<UInt64>()
        /// Labels repeat from listing to listing, so each is folded once. Nil is a label with no letter or digit.
        private let known = ByteTable<(key: Int, spelling: Int)?>()
        /// The numbers of each key's spellings.
        private var written: [Int: [Int]] = [:]

        init(_ name: String, shape: Shape) {
            self.name = name
            self.shape = shape
            present.reset(count: shape.paddedWordCount, to: 0)
        }

        func add(_ member: TaggedMember, row: Int, isPadding: Bool) {
            guard let json = member.run, !isPadding else { return }
            StoredText(member: json).forEachText { add(row: row, label: $0) }
        }

        func add(row: Int, label: Bytes) {
            present.all.insert(row: row)
            guard let numbers = known[label] ?? learn(label) else { return }
            keys.add(row: row, to: numbers.key)
            spellings.add(row: row, to: numbers.spelling)
        }

        func build(into sections: SectionWriter) {
            for numbers in written.values where numbers.count == 1 { spellings.removeRows(of: numbers[0]) }
            keys.build(name, into: sections, shape: shape)
            spellings.build(name + ".spellings", into: sections, shape: shape)
            sections.store(name + ".present", Array(present.all.readOnly))
        }

        private func learn(_ label: Bytes) -> (key: Int, spelling: Int)? {
            let key = Folding.label(label.string)
            let numbers = key.isEmpty ? nil : (keys.number(of: key), spellings.number(of: key + [0] + label))
            known.insert(numbers, for: label)
            if let (key, spelling) = numbers { written[key, default: []].append(spelling) }
            return numbers
        }
    }
}
