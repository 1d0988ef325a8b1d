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
        "booked reserved sold booking version revision sort position day week month by"
    )
    .union(Words.unpaid.subtracting(["count", "number"]))

    func doubtAboutRates(in candidate: Candidate) -> Doubt? {
        let (node, name) = (candidate.node, candidate.name)
        guard !candidate.isJoined, !name.has(["id", "name", "description", "note"]) else { return nil }
        if part.kind == .calendar || part.kind == .closures, name.has(Self.repetitions) { return .repeats }
        // Beside a count of rooms, another number may be of those that are out of use.
        if part.kind == .calendar, has("roomsAvailable"), node.always(.wholeNumber), !name.has(Self.noRooms),
            !name.isTimestamp,
            node.texts.allSatisfy({ $0.count <= 3 })
        {
            return .entryMember
        }
        switch part.kind {
        case .ratePlans:
            let isCode = name.has(["code"]) && name.has(["booking", "special", "group", "require"])
            return isCode || name.has(Self.restrictions) ? .restrictedPlan : nil
        case .calendar where has("price") || has("total") || has("adjustPercent"):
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
        let choosesParty =
            name.has(Self.parties) && !name.has(Words.fees.union(Words.prices))
            && (node.mostly(.number) || !values.isDisjoint(with: ["single", "double", "triple"]))
        let ranks = name.has(["priority", "precedence"]) && node.texts.count > 1
        return changesMeaning || choosesParty || ranks || name.has(Self.restrictions) ? .entryMember : nil
    }
}
