import StayIndex
import StayModel
import StayRules

/// The filters by which the operator limits what a request can see.
struct Scope {
    /// The operator's mistake. The catalog stays hidden, and the client is told nothing of the filter.
    struct Unusable: Error, CustomStringConvertible {
        let text: String
        let cause: FilterError

        var description: String { "In the scope \(text.quotedBriefly), \(cause)" }
    }

    let texts: [String]

    /// Nil if there is no scope.
    func condition(in settings: CatalogSettings) throws(Unusable) -> Condition? {
        guard !texts.isEmpty else { return nil }
        return .all(
            try texts.map { text throws(Unusable) in
                do throws(FilterError) {
                    return try Condition(FilterExpression(parsing: text), in: settings)
                } catch {
                    throw Unusable(text: text, cause: error)
                }
            })
    }
}
