/// Tells what the rows of a table or a list are, that belong to listings and have dates.
struct DatedRows {
    enum Verdict: Equatable {
        case part(PartKind)
        /// They can be read, but might be bookings or anything else.
        case unclear(hasPrice: Bool)
        /// They seem to matter, but do not say which nights they are about.
        case unreadable
        /// Reviews, payments, enquiries and timestamps.
        case aside
    }

    /// `bookings_airbnb` and `lease_agreements` are bookings, as `booking_windows` and `stay_lengths` are not.
    private static let terms = Words.set(
        "window rule limit setting option offer length total condition policy term package type season requirement horizon cutoff"
    )
    private static let vagueStays = Words.set("stay rental let letting order")

    private var held: [RowField: (claim: Claim, node: Profile.Node)] = [:]
    private var namesGuest = false
    private var namesUser = false
    private var hasCode = false
    private var hasRateColumns = false
    /// The members that hold days rather than timestamps.
    private(set) var days: [String] = []

    /// - Parameter isOwn: Whether a path is of the rows themselves, and not of the tables that lead to their listing.
    init(_ profile: Profile, areBareDays: Bool = false, isOwn: (String) -> Bool = { _ in true }) {
        if areBareDays { held[.date] = (Claim(field: "date", standing: .ownName), profile.root) }
        let prefix = NameTable.sharedPrefix(of: profile.root.children.map(\.path))
        let nodes = profile.nodes.filter { isOwn($0.path) }.map { (node: $0, name: Name($0.path)) }
        for (node, name) in nodes {
            let named = [name, Name(node.path, dropping: prefix)].flatMap {
                RowNames.dated.claims(of: $0, isJoined: true).joined()
            }
            if let claim = named.sorted(by: { $0.rank < $1.rank }).first(where: { node.fits($0, in: .calendar) }),
                let field = RowField(stringValue: claim.field), claim.rank < held[field]?.claim.rank ?? .max
            {
                held[field] = (claim, node)
            }
            let isStamp =
                name.has(["created", "updated", "inserted", "modified", "deleted"]) || name.words.last == "at"
            if node.mostly(.writtenDate), !isStamp { days.append(node.path) }
            namesGuest =
                namesGuest
                || (name.has(["guest", "customer", "client", "tenant", "renter", "adult", "email"])
                    && !name.has(["extra", "max", "min", "price"]))
            namesUser = namesUser || name.has(["user"])
            hasCode = hasCode || name.has(["code", "coupon"])
        }
        if !has(.endDate, .lastNight, .range), has(.startDate) || !has(.date) {
            let unnamed = nodes.filter { other in !held.values.contains { $0.node === other.node } }
            for (field, node) in UnnamedDays.fields(among: unnamed, hasStart: has(.startDate)) {
                held[field] = (Claim(field: field.stringValue, standing: .guess), node)
            }
        }
        hasRateColumns = !RateColumns.among(nodes, hasPrice: has(.price), known: []).isEmpty
    }

    /// What rows may be, that are unclear.
    static func readings(hasPrice: Bool) -> [PartKind] {
        (hasPrice ? [.calendar] : []) + [.bookings, .closures, .openDates]
    }

    var hasRange: Bool { has(.range) || (has(.startDate) && has(.endDate, .lastNight, .nights, .weeklyPrice)) }
    var hasDates: Bool { hasRange || has(.date) }
    /// Whether it could hold for every listing alike, as no amount can.
    var onlyAdjusts: Bool { has(.adjustPercent) && !has(.price, .weeklyPrice, .weekendPrice, .total) }

    func verdict(named name: Name, isTable: Bool) -> Verdict {
        let head = name.head
        if Words.asides.contains(head)
            || name.has(["lock", "door"]) && ["code", "pin", "key"].contains(head) || name.has(["competitor"]),
            isTable || head != "guest"
        {
            return .aside
        }
        // It is worked out from the prices that are charged.
        if Words.prices.contains(head), name.has(["min", "max", "average", "lowest", "cheapest"]) { return .aside }
        let isRates = name.has(Words.seasons) || name.has(Words.calendars)
        let isClosures = name.has(Words.closures) || name.words.suffix(2) == ["owner", "use"]
        guard hasDates else {
            let isNamedSo = [Words.stays, Words.closures, Words.calendars, ["season"]].contains { $0.contains(head) }
            return isNamedSo || (isRates && !days.isEmpty) || days.count > 1 ? .unreadable : .aside
        }
        if name.has(Words.discounts) || head == "deal" || (head == "offer" && !has(.price)) {
            return hasCode ? .aside : .unreadable
        }
        if pricesLengths { return .part(.calendar) }
        let setsRules = has(
            .blocked, .available, .minNights, .maxNights, .noCheckIn, .noCheckOut, .checkInAllowed, .checkOutAllowed,
            .minNightsThrough, .roomsAvailable)
        let hasTotals = has(.total) && has(.nights)
        let hasPrice =
            has(.price, .weeklyPrice, .weekendPrice) || hasRateColumns
            || (isRates && (has(.adjustPercent) || hasTotals))
        if head == "booking" || head == "booked" || head == "reserved" { return .part(.bookings) }
        if isClosures { return .part(has(.blocked, .available) ? .calendar : .closures) }
        let saysIfFree =
            !hasRange && saysIfTaken && held[.status]?.node.texts.contains(where: BookingStatuses.isFree) == true
        if setsRules || saysIfFree && !namesGuest || name.has(["allotment", "inventory"]) && has(.rooms)
            || (isRates && (hasPrice || has(.status, .roomsBooked)))
        {
            return .part(.calendar)
        }
        let isStays =
            (Words.stays.contains(head) && !isRates && !(hasPrice && name.has(["period"])))
            || ((name.has(Words.stays.subtracting(Self.vagueStays)) || head == "agreement" && name.has(Words.stays))
                && (!Self.terms.contains(head) || name.has(["room"])) && !isRates)
        // That a row is active, or who made it, is as true of a season.
        let hasStatus = held[.status]?.node.texts.allSatisfy(Statuses.isPublicationState) == false
        if hasRange, isStays || head == "diary" || namesGuest || hasStatus || (!hasPrice && (namesUser || has(.status)))
        {
            return .part(.bookings)
        }
        if isStays, !Words.listingNouns.contains(name.words.first ?? "") || name.words.count == 1 {
            return .part(.bookings)
        }
        // A cost or an amount on a day is as often an expense.
        if hasPrice {
            let mayBeOther = held[.price]?.claim.standing == .hint || namesUser || has(.status) || name.has(Words.stays)
            return mayBeOther ? .unclear(hasPrice: true) : .part(.calendar)
        }
        let startsOpening = held[.startDate].map { Name($0.node.path).has(Words.openings) } == true
        if name.has(Words.openings) || startsOpening, !name.has(Words.seasons) { return .part(.openDates) }
        if name.has(Words.seasons) { return .unreadable }
        let isNamedSo = isRates || name.has(Words.stays) || saysIfTaken || name.has(["date", "day", "night"])
        return hasRange || isNamedSo ? .unclear(hasPrice: hasTotals || has(.adjustPercent)) : .aside
    }

    /// Whether a row has an amount for a length of stay that is not that of its dates, which are then days of arrival.
    private var pricesLengths: Bool {
        guard has(.price, .total), let nights = held[.nights], let start = held[.startDate],
            let end = held[.endDate] ?? held[.lastNight]
        else { return false }
        return nights.node.isOtherLength(from: start.node, to: end.node)
    }

    private var saysIfTaken: Bool {
        held[.status]?.node.texts.contains {
            ["booked", "blocked", "reserved", "unavailable", "occupied"].contains($0.lowercased())
        } == true
    }

    private func has(_ fields: RowField...) -> Bool { fields.contains { held[$0] != nil } }
}
