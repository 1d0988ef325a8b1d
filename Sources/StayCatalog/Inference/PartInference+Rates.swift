import StayRules

/// What may say to whom a rate is sold, or how it is meant, and is no field.
extension PartInference {
    private static let restrictions = Words.set(
        "promo coupon voucher private secret member negotiated restricted password")
    private static let parties = Words.set("guest adult child occupancy person pax")
    private static let manners = Words.set("type kind mode direction operation sign")
    private static let notAdded = Words.set(
        "decrease discount reduction reduce subtract minus down fixed absolute amount flat")
    private static let notPrices = Words.set("percent percentage increase decrease discount add surcharge multiplier")

    private static let repetitions = Words.set("recurring recur recurrence repeat repeating rrule")
    private static let noRooms = Words.set(
        "booked reserved sold booking version revision sort position day week month by occupancy"
    )
    .union(Words.unpaid.subtracting(["count", "number"]))

    private static let ofNoBearing = Words.set(
        "id order sort position version revision lock priority precedence prio weight rank year color colour booked reserved sold by"
    ).union(Words.unpaid.subtracting(["count", "number"])).union(
        Words.shownPrices.subtracting(["min", "max", "from", "total"]))

    func takeRateColumns(from candidates: inout [Candidate]) {
        guard part.kind == .calendar || part.kind.hasListingFields else { return }
        let price = part.kind == .calendar ? "price" : "pricePerNight"
        let nodes = candidates.filter { !$0.isJoined && !$0.node.isAccountedFor }.map { (node: $0.node, name: $0.name) }
        let known = part.bindings.compactMap(\.rate)
        let possible = RateColumns.among(nodes, hasPrice: false, known: known)
        guard !possible.isEmpty else { return }
        let hasPrice =
            has(price)
            || candidates.contains { other in
                other.claims.contains { $0.field == price } && !other.node.always(.object)
                    && !possible.contains { $0.node === other.node }
            }
        for (node, column) in RateColumns.among(nodes, hasPrice: hasPrice, known: known) {
            var binding = Binding(node.path, .rate(column), units: Name(node.path).isInCents ? [.cents] : [])
            binding.currency = Name(node.path).currency
            bind(binding)
            node.isJudged = true
            candidates.removeAll { $0.node === node || $0.node.children.contains { $0 === node } }
        }
    }

    /// Such a plan is not for whoever searches.
    func keepsPlanPrivate(_ candidate: Candidate) -> Bool {
        part.kind == .ratePlans && !has("promoCode") && candidate.node.hasEvidence && candidate.node.always(.flag)
            && !candidate.isJoined
            && [["require", "code"], ["code", "required"], ["member", "only"], ["private"]].contains(
                Set(candidate.name.words))
    }

    /// How the price goes with this number from one row of a listing to the next.
    func trendOfPrice(along node: Profile.Node) -> (rises: Int, falls: Int) {
        let link = ["ratePlan", "roomType", "listingId"].flatMap(part.paths).first
        let price = node.siblings.first { $0.isNamed(as: .price) }
        return price?.trend(along: node, for: profile.nodes.first { $0.path == link }) ?? (0, 0)
    }

    func doubtAboutRates(in candidate: Candidate) -> Doubt? {
        let (node, name) = (candidate.node, candidate.name)
        guard !candidate.isJoined,
            !name.has(["id", "name", "description", "note", "comment", "title", "label", "reason", "ref"])
        else { return nil }
        if part.kind == .calendar || part.kind == .closures, name.has(Self.repetitions) { return .repeats }
        // Beside a count of rooms, another number may be of those that are out of use.
        if part.kind == .calendar, has("roomsAvailable") || has("roomsBooked"), node.always(.wholeNumber),
            !name.has(Self.noRooms),
            !name.isTimestamp,
            node.texts.allSatisfy({ $0.count <= 3 })
        {
            return .entryMember
        }
        switch part.kind {
        case .ratePlans:
            let isCode = name.has(["code"]) && name.has(["booking", "special", "group", "require"])
            return isCode || name.has(Self.restrictions) ? .restrictedPlan : nil
        case .calendar
        where has("price") || has("total") || has("adjustPercent") || has("weeklyPrice") || part.hasRateColumns:
            return doubtAboutEntry(named: name, node)
        case .calendar: return name.has(["percent"]) && name.has(["price", "rate"]) ? .seasonPercent : nil
        default: return nil
        }
    }

    private func doubtAboutEntry(named name: Name, _ node: Profile.Node) -> Doubt? {
        if name.has(["percent"]), name.has(["price", "rate"]) { return .seasonPercent }
        let values = Set(node.texts.flatMap(FieldName.words))
        let changesMeaning =
            name.has(Self.manners) && !values.isDisjoint(with: has("adjustPercent") ? Self.notAdded : Self.notPrices)
        // The bands of a party follow from their upper ends.
        if name.has(["min", "from"]), name.has(Self.parties), node.texts.contains("1"),
            holders["guests"]?.contains(where: { Name($0.node.path).has(["max", "to"]) }) == true
        {
            return nil
        }
        let choosesParty =
            name.has(Self.parties) && !name.has(Words.fees.union(Words.prices))
            && (node.mostly(.number) || !values.isDisjoint(with: ["single", "double", "triple"]))
        if name.has(["priority", "precedence", "prio", "weight"]), node.texts.count > 1 { return .priority }
        let namesUnit =
            node.mostly(.text) && !name.has(["season"])
            && node.texts.allSatisfy { PriceUnit($0) != nil } && node.texts.contains { PriceUnit($0) != .night }
        // What stands beside each day's price is mostly a tally. Beside a season's, a number is more often a condition.
        let isCondition =
            node.mostly(.number) && !node.always(.flag) && !has("date") && !name.isTimestamp && !name.has(Words.chosen)
            && !name.has(Self.ofNoBearing)
        return changesMeaning || choosesParty || namesUnit || isCondition || name.has(Self.restrictions)
            ? .entryMember : nil
    }
}
