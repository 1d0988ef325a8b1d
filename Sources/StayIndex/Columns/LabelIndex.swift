import StaySupport

/// The rows of each amenity, category or place. Spellings that fold alike are one label.
package struct LabelIndex: Sendable {
    /// By `Folding.label`.
    package let keys: Postings
    /// By the key, a zero byte and the label as written, so that a label can be shown in its most common spelling.
    package let spellings: Postings

    init(_ name: String, in sections: Sections, shape: Shape) {
        keys = Postings(name, in: sections, shape: shape)
        spellings = Postings(name + ".spellings", in: sections, shape: shape)
    }

    struct Builder {
        private var keys = Postings.Builder()
        private var spellings = Postings.Builder()
        /// Labels repeat from listing to listing, so each is folded once. Nil is a label with no letter or digit.
        private var known: [ExactText: (key: Int, spelling: Int)?] = [:]

        mutating func add(row: Int, label: String) {
            guard let numbers = known[ExactText(label)] ?? learn(label) else { return }
            keys.add(row: row, to: numbers.key)
            spellings.add(row: row, to: numbers.spelling)
        }

        func build(_ name: String, into sections: SectionWriter, shape: Shape) {
            keys.build(name, into: sections, shape: shape)
            spellings.build(name + ".spellings", into: sections, shape: shape)
        }

        private mutating func learn(_ label: String) -> (key: Int, spelling: Int)? {
            let key = Folding.label(label)
            let numbers = key.isEmpty ? nil : (keys.number(of: key), spellings.number(of: key + [0] + label.utf8))
            known[ExactText(label)] = .some(numbers)
            return numbers
        }
    }
}

/// A dictionary key that is equal by bytes. `String` equates a composed and a decomposed accent.
struct ExactText: Hashable {
    let text: String

    init(_ text: String) {
        self.text = text
    }

    static func == (left: ExactText, right: ExactText) -> Bool {
        left.text == right.text && left.text.utf8.count == right.text.utf8.count
            && left.text.utf8.elementsEqual(right.text.utf8)
    }

    func hash(into hasher: inout Hasher) {
        hasher.combine(Hashing.hash(text))
    }
}
