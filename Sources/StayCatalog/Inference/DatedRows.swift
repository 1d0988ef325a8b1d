/// Tells what the rows of a table or a list are, that belong to listings and have dates.
struct DatedRows {
    enum Verdict: Equatable {
        case part(PartKind)
        /// They can be read, but might be bookings or anything else.
        case unclear
        /// They seem to matter, but do not say which nights they are about.
        case unreadable
        /// Reviews, payments, enquiries and timestamps.
        case aside
    }

    private var claims: [RowField: Claim] = [:]
    private var namesGuest = false
    private var hasCode = false
    /// The members that hold days rather than timestamps.
    private(set) var days: [String] = []

    /// - Parameter isOwn: Whether a path is of the rows themselves, and not of the tables that lead to their listing.
    init(_ profile: Profile, areBareDays: Bool = false, isOwn: (String) -> Bool = { _ in true }) {
        if areBareDays { claims[.date] = Claim(field: "date", standing: .ownName) }
        let prefix = NameTable.sharedPrefix(of: profile.root.children.map(\.path))
        for node in profile.nodes where isOwn(node.path) {
            let name = Name(node.path)
            let named = [name, Name(node.path, dropping: prefix)].flatMap {
                RowNames.dated.claims(of: $0, isJoined: true).joined()
            }
            if let claim = named.sorted(by: { $0.rank < $1.rank }).first(where: { node.fits($0, in: .calendar) }),
                let field = RowField(stringValue: claim.field)
            {
                claims[field] = [claims[field], claim].compactMap(\.self).min { $0.rank < $1.rank }
            }
            let isStamp =
                name.has(["created", "updated", "inserted", "modified", "deleted"]) || name.words.last == "at"
            if node.mostly(.writtenDate), !isStamp { days.append(node.path) }
            namesGuest =
                namesGuest
                || (name.has(["guest", "customer", "client", "tenant", "renter", "user", "adult", "email"])
                    && !name.has(["extra", "max", "min", "price"]))
            hasCode = hasCode || name.has(["code", "coupon"])
        }
    }

    var hasRange: Bool { has(.range) || (has(.startDate) && has(.endDate, .lastNight, .nights)) }
    var hasDates: Bool { hasRange || has(.date) }

    func verdict(named name: Name, isTable: Bool) -> Verdict {
        let head = name.head
        if Words.asides.contains(head), isTable || head != "guest" { return .aside }
        // It is worked out from the prices that are charged.
        if Words.prices.contains(head), name.has(["min", "max", "average", "lowest", "cheapest"]) { return .aside }
        let hasTotals = has(.total) && has(.nights)
        let isRates =
            name.has(Words.seasons) || name.has(Words.calendars)
            || hasTotals && name.has(["length", "los", "duration"]) && !namesGuest && !has(.status)
        let isClosures = name.has(Words.closures)
        guard hasDates else {
            let isNamedSo = [Words.stays, Words.closures, Words.calendars, ["season"]].contains { $0.contains(head) }
            return isNamedSo || (isRates && !days.isEmpty) || days.count > 1 ? .unreadable : .aside
        }
        if name.has(Words.discounts) || head == "deal" || (head == "offer" && !has(.price)) {
            return hasCode ? .aside : .unreadable
        }
        let setsRules = has(
            .blocked, .available, .minNights, .maxNights, .noCheckIn, .noCheckOut, .checkInAllowed, .checkOutAllowed,
            .minNightsThrough, .roomsAvailable)
        let hasPrice =
            has(.price, .weeklyPrice, .weekendPrice)
            || (isRates && (has(.adjustPercent) || hasTotals))
        if head == "booking" || head == "booked" || head == "reserved" { return .part(.bookings) }
        if isClosures { return .part(has(.blocked, .available) ? .calendar : .closures) }
        if setsRules || (isRates && (hasPrice || has(.status, .roomsBooked))) { return .part(.calendar) }
        let isStays = name.has(Words.stays) && !isRates && !(hasPrice && name.has(["period"]))
        // `stay_totals` may be what stays have cost, or what they would.
        if hasTotals, name.has(["stay"]), !Words.stays.contains(head), !namesGuest, !has(.status) { return .unclear }
        if hasRange, isStays || namesGuest || has(.status) { return .part(.bookings) }
        if isStays, !Words.listingNouns.contains(name.words.first ?? "") || name.words.count == 1 {
            return .part(.bookings)
        }
        // A cost or an amount on a day is as often an expense.
        if hasPrice { return claims[.price]?.standing == .hint ? .unclear : .part(.calendar) }
        if name.has(Words.openings), !name.has(Words.seasons) { return .part(.openDates) }
        if name.has(Words.seasons) { return .unreadable }
        return hasRange || isRates || name.has(["date", "day", "night"]) ? .unclear : .aside
    }

    private func has(_ fields: RowField...) -> Bool { fields.contains { claims[$0] != nil } }
}
