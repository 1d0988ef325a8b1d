import StayIndex
import StayModel
import StayRules
import StaySupport

/// What a listing must be to match: a valid query's filters, with the text folded.
package struct Criteria: Equatable {
    package var filter: Filter
    /// Folded, and empty for every category.
    var categories: [[UInt8]]
    var text: TextQuery

    package init(_ query: SearchQuery) {
        filter = query.filter
        let labels = query.categories.map(Folding.label)
        categories = labels.contains(Array("all".utf8)) ? [] : labels
        text = TextQuery(tokens: Folding.tokens(query.text))
    }
}

struct TextQuery: Equatable {
    var tokens: [Folding.Token] = []
    /// Whether the last token may be unfinished.
    var endsInPrefix = true
    var searchesTitle = true
    var searchesPlace = true

    /// The rule that the index follows, for one text.
    func isFound(in text: String) -> Bool {
        let own = Folding.tokens(text).map(\.bytes)
        return tokens.enumerated().allSatisfy { position, token in
            own.contains { bytes in
                if token.isUnspaced { return bytes.indices.contains { bytes[$0...].starts(with: token.bytes) } }
                return endsInPrefix && position == tokens.count - 1
                    ? bytes.starts(with: token.bytes) : bytes == token.bytes
            }
        }
    }
}

extension Filter {
    package var party: Party { Party(guests: max(1, minGuests), children: children, hasPets: pets > 0) }

    /// Nil without dates.
    package func stay(today: CalendarDay?) -> StayRequest? {
        dateRange.map { StayRequest(window: $0, nights: nights, party: party, today: today) }
    }
}

/// What all the searches of one request share.
package struct SearchContext {
    package let snapshot: Snapshot
    /// In the catalog's time zone, if it has one.
    package let today: CalendarDay?
    let deadline: Deadline

    package init(snapshot: Snapshot, today: CalendarDay?, deadline: Deadline) {
        self.snapshot = snapshot
        self.today = today
        self.deadline = deadline
    }
}
