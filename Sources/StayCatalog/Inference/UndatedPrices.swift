/// Tells what the rows of a table or a list are, that belong to listings and have money but no dates.
enum UndatedPrices {
    enum Verdict: Equatable {
        case part(PartKind)
        /// They are prices, and nothing that is known says when each applies.
        case unclear(mayBePlans: Bool)
    }

    /// A price of such a name is no choice of the guest's.
    private static let conditions = Words.set(
        """
        season seasonal period high low peak shoulder mid summer winter spring autumn holiday christmas easter weekend weekday \
        midweek week month hour hourly guest adult child extra cleaning fee tax deposit january february march april june july \
        august september october november december
        """)

    private static let ofStays = Words.prices.union(Words.listingNouns).union(
        Words.set(
            "stay break length los duration night day week weekday weekend guest occupancy party tier band list by total"
        ))
    private static let besideStays = Words.fees.union(Words.pets).union(Words.set("extra linen child supplement"))

    /// Nil if they have no bearing on a stay.
    /// - Parameter owner: The column that names a row's listing or room type, if it is a table.
    /// - Parameter isOnlyPrice: Whether its listings have no price of their own.
    static func verdict(on nodes: [Profile.Node], named name: Name, owner: Profile.Node?, isOnlyPrice: Bool) -> Verdict?
    {
        func node(_ field: RowField, in kind: PartKind = .calendar) -> Profile.Node? {
            nodes.first { node in
                NameTable.of(kind).claim(to: field, of: Name(node.path)).map { node.fits($0, in: kind) } == true
            }
        }
        guard !name.has(Words.chosen), !name.has(["history", "log"]), !Words.asides.contains(name.head) else {
            return nil
        }
        let names = nodes.map { Name($0.path) }
        let isOfLengths = names.contains { $0.has(["night", "los"]) && !$0.has(Words.prices.union(["amount"])) }
        if isOfLengths, names.contains(where: { $0.has(Words.discounts.union(["percent"])) }) {
            let isOff = name.has(Words.discounts) || names.contains { $0.has(Words.discounts.union(["off"])) }
            return isOff && node(.percent, in: .promotions) != nil ? .part(.promotions) : .unclear(mayBePlans: false)
        }
        let isNamedSo = name.has(Words.prices) || name.head == "plan"
        let price = node(.price)
        guard isNamedSo || isOnlyPrice && name.words.allSatisfy(ofStays.contains) && node(.nights) != nil else {
            return nil
        }
        let isByLength = node(.nights) != nil && (node(.total) != nil || price != nil)
        let columns = RateColumns.among(Array(zip(nodes, names)), hasPrice: price != nil, known: [])
        if name.head != "plan",
            isByLength || price != nil && (node(.guests) != nil || node(.weekdays) != nil) || !columns.isEmpty
        {
            // Beside a listing's own price, a total may be for one length among others, and a price for something else.
            let isOfStays =
                isOnlyPrice
                ? !name.has(besideStays)
                : name.words.allSatisfy(ofStays.contains) && !isByLength
                    && columns.allSatisfy { $0.column.nights == nil }
            return isOfStays ? .part(.calendar) : .unclear(mayBePlans: false)
        }
        guard price != nil else {
            return names.contains {
                $0.has(Words.prices.union(["percent"])) && !$0.has(Words.shownPrices.union(["id"]))
            }
                ? .unclear(mayBePlans: false) : nil
        }
        let titles = nodes.filter { $0.mostly(.text) && !Name($0.path).has(["description", "note", "currency"]) }
        let isConditional =
            names.contains { $0.has(["season", "period"]) }
            || titles.flatMap(\.texts).contains { Name($0).has(conditions) }
        let areChoices = name.head == "plan" || node(.minNights) != nil || !titles.isEmpty && !isConditional
        let isOneEach = owner?.isUnique == true && !isConditional
        return isOnlyPrice && (areChoices || isOneEach) ? .part(.ratePlans) : .unclear(mayBePlans: true)
    }
}
